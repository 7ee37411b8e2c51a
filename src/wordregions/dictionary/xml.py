"""What the writers of XML dictionaries share."""

from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement


def add(parent: Element, tag: str, text: str = "", /, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    element.text = text
    return element


def add_marked(element: Element, before: str, form: str, after: str, marker: str, **attributes: str) -> None:
    """Fill an example's element."""
    element.text = before
    add(element, marker, form, **attributes).tail = after


def _indent(element: Element, level: int) -> None:
    """ElementTree's own would put spaces into an example that starts or ends with its headword."""
    if len(element) and not element.text and element[0].tail is None:
        element.text = inside = "\n" + "  " * (level + 1)
        for child in element:
            _indent(child, level + 1)
            child.tail = inside
        element[-1].tail = "\n" + "  " * level


def as_text(root: Element) -> str:
    _indent(root, 0)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
