"""The text that a reader sees in an HTML message. Nothing that it links to is loaded."""

import re

from selectolax.lexbor import LexborHTMLParser

_BLOCK = re.compile(
    r"<(?=/?(?:p|br|div|t[dhr]|table|li|[uod]l|d[dt]|h[1-6r]|img|blockquote|center|pre|option"
    r"|section|article|header|footer|caption|address|form|button)[\s/>])",
    re.IGNORECASE,
)
_STYLING = r"(?:[abisu]|big|code|em|font|nobr|small|strike|strong|tt)(?=[\s/>])"
_OPEN_STYLING = re.compile(f"<{_STYLING}", re.IGNORECASE)
_CLOSE_STYLING = re.compile(f"</{_STYLING}", re.IGNORECASE)
_UNSEEN = ", ".join(
    ["script", "style", "title", "noframes", "iframe", "[hidden]"]
    + [
        f'[style*="{rule}:{gap}{value}" i]'
        for rule, value in [("display", "none"), ("visibility", "hidden")]
        for gap in ("", " ")
    ]
)
# Parsing takes time in the square of the depth of unclosed tags, so a huge page goes in pieces.
_PIECE = re.compile(r"(?:<?[^<]*+){1,4000}+")
# It also takes time in the square of one tag's attributes, so a long piece keeps a hundred a tag.
_ATTRIBUTE = r"""(?:[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"?|'[^']*+'?|[^\s>]*+))?)"""
_TAG = re.compile(rf"(</?[a-zA-Z][^\s/>]*+{_ATTRIBUTE}{{0,100}}+){_ATTRIBUTE}*+", re.ASCII)
_LONG_PIECE = 30_000


def html_text(html: str) -> str:
    """The words of the page, with those split by inline tags (`f<b>ree</b>`) left whole."""
    # The standard has the parser reopen each unclosed styling tag in every later paragraph,
    # which a few kilobytes can turn into millions of nodes. A span is never reopened.
    html = _CLOSE_STYLING.sub("</span", _OPEN_STYLING.sub("<span", _BLOCK.sub(" <", html)))
    return " ".join("".join(map(_visible, filter(None, _PIECE.findall(html)))).split())


def _visible(html: str) -> str:
    page = LexborHTMLParser(_TAG.sub(r"\1", html) if len(html) > _LONG_PIECE else html)
    for node in reversed(page.css(_UNSEEN)):
        if node.tag != "html":
            node.decompose(recursive=False)
    return page.text()
