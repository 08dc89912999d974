"""TeX drawn as outlines, which look the same in every browser and need no font or script."""

from itertools import pairwise
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ziamath import Math
from ziamath.tex import tex2mml

EM = 20  # units of the drawing in one em
BEFORE_A_SIGN = set("=≈≠<>≤≥←→([⟨,×·∑")


class Formulas:
    """The formulas of one page, which share one outline of each character."""

    def __init__(self) -> None:
        self._outlines: dict[str, Element] = {}

    def draw(self, tex: str, inline: bool) -> str:
        """An SVG for the eye, and MathML for a screen reader."""
        mathml = tex2mml(tex.replace("\n", " "), inline)
        tree = ElementTree.fromstring(mathml.replace(" xmlns=", " data-xmlns="))
        _space_as_tex_does(tree)
        (whole,) = tree
        boxed = [part.tag for part in whole] == ["menclose"]
        if boxed:
            whole[0].tag = "mrow"  # the style sheet draws a roomier box
        svg = Math(tree, size=EM).svgxml()
        for outline in svg.findall("symbol"):
            self._outlines[outline.attrib["id"]] = outline
            svg.remove(outline)
        _, top, width, height = (float(size) / EM for size in svg.attrib["viewBox"].split())
        style = f"width: {width:.3f}em; vertical-align: {-top - height:.3f}em"
        svg.attrib = {"viewBox": svg.attrib["viewBox"], "style": style, "aria-hidden": "true"}
        if boxed:
            svg.set("class", "boxed")
        return f'{_html(svg)}<span class="spoken">{mathml}</span>'

    def outlines(self) -> str:
        return "".join(map(_html, self._outlines.values()))


def _html(element: Element) -> str:
    return ElementTree.tostring(element, encoding="unicode")


def _symbol(item: Element) -> str | None:
    """Its character, without the subscript that a sum has."""
    return item[0].text if item.tag in ("msub", "munder", "msubsup", "munderover") else item.text


def _space_as_tex_does(tree: Element) -> None:
    for table in tree.iter("mtable"):
        table.set("rowspacing", "0.6em")
        table.attrib.setdefault("columnspacing", "0.9em")
    for fraction in tree.iter("mfrac"):
        for part in fraction:
            for inside in part.iter():
                inside.set("displaystyle", "false")
    for row in tree.iter():
        for before, item in pairwise(row):
            if item.text == "−" and _symbol(before) in BEFORE_A_SIGN:
                item.attrib.update(lspace="0", rspace="0")  # a sign, and not a subtraction
    for operator in tree.iter("mo"):
        if operator.text == "∂":
            operator.attrib.update(lspace="0", rspace="0")
        elif operator.text == "∑":
            operator.set("lspace", "0.15em")
        elif operator.text in ("×", "⊙"):
            operator.attrib.update(lspace="0.22em", rspace="0.22em")
