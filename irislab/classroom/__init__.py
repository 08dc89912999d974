"""The `irislab` command: copies of the course, web pages and worksheets."""
