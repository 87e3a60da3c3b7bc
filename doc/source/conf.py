# SPDX-License-Identifier: GPL-2.0-only
#
# Builds the manual on its own; see doc/build.sh. ns-3's model library includes wsn.rst instead.
import pathlib
import re

project = "wsn"
author = copyright = "The wsn developers"
cmake = (pathlib.Path(__file__).parents[2] / "CMakeLists.txt").read_text()
version = release = re.search(r"set\(wsn_version (\S+)\)", cmake)[1]

root_doc = "wsn"
highlight_language = "text"
smartquotes = False  # They would turn the two hyphens of an option into a dash.
rst_prolog = ".. |ns3| replace:: *ns-3*"
html_theme = "nature"
