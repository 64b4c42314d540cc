"""The parts of a zipped workbook, whose names may be spelt in any letter case."""

import posixpath
import zipfile
from xml.etree import ElementTree


def read_part(archive: zipfile.ZipFile, name: str) -> bytes:
    return archive.read(member) if (member := _members(archive).get(name)) else b""


def linked_part(archive: zipfile.ZipFile, workbook: str, link: str) -> zipfile.ZipInfo:
    links = ElementTree.fromstring(read_part(archive, f"xl/_rels/{workbook}.rels"))
    target = next(node.attrib["Target"] for node in links if node.get("Id") == link)
    return _members(archive)[posixpath.normpath(posixpath.join("/xl", target)).lstrip("/").lower()]


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    return {member.filename.lower().replace("\\", "/"): member for member in archive.infolist()}
