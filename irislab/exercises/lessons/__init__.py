"""The exercises of each lesson: right answers, inputs to try, and mistakes worth naming."""
