"""Writes site/index.html and site/calculator.html, each one file that needs no other.

`python dev.py page` builds the engine first, and passes its path and the licences of what it links.
"""

import base64
import gzip
import hashlib
import json
import re
import sys
from pathlib import Path

from tables import tables

SOURCE = Path(__file__).resolve().parent / "src"
SITE = SOURCE.parent.parent / "site"
_IMPORT = re.compile(r'^import\s+(\{[^}]*\})\s+from\s+"\./([\w-]+)\.js";\n', re.M)
_EXPORT = re.compile(r"^export (?:async )?(?:function\*?|const|class) (\w+)", re.M)


def _bare(code: str) -> str:
    """Without indents, or comments on lines of their own. So no string may span lines."""
    code = re.sub(r"(?m)^[ \t]*(?:/\*(?:(?!\*/)[\s\S])*\*/[ \t]*|//.*)$", "", code)
    return "\n".join(line.strip() for line in code.splitlines() if line.strip())


def script(entry: str) -> str:
    """A module and all that it imports, as one plain script: a page on disk can load no other."""
    done: dict[str, str] = {}

    def add(name: str) -> str:
        if name not in done:
            code = (SOURCE / f"{name}.js").read_text("utf-8")
            code = _IMPORT.sub(
                lambda m: f"const {m[1].replace(' as ', ': ')} = {add(m[2])};\n", code
            )
            exports = ", ".join(_EXPORT.findall(code))
            code = re.sub(r"(?m)^export (?:\{\};)?", "", code)
            done[name] = f"(() => {{\n{_bare(code)}\nreturn {{ {exports} }};\n}})()"
        return f'modules["{name}"]'

    add(entry)
    parts = "".join(f'modules["{name}"] = {code};\n' for name, code in done.items())
    return f'"use strict";\n{{\nconst modules = {{}};\n{parts}}}'


def packed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, mtime=0)).decode()


def page(name: str, inserts: dict[str, str]) -> str:
    """Its stylesheets and modules are put in line. Each `{{key}}` is one of the inserts."""
    text, hashes = (SOURCE / name).read_text("utf-8"), []

    def style(match: re.Match[str]) -> str:
        return f"<style>{_bare((SOURCE / match[1]).read_text('utf-8'))}</style>"

    def module(match: re.Match[str]) -> str:
        code = script(match[1]).replace("</script", r"<\/script")
        hashes.append(
            f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'"
        )
        return f"<script>{code}</script>"

    text = re.sub(r"(?m)^\s+", "", text)
    text = re.sub(r'<link rel="stylesheet" href="([\w-]+\.css)"\s*/?>', style, text)
    text = re.sub(r'<script type="module" src="([\w-]+)\.js"></script>', module, text)
    for key, value in (inserts | {"scripts": " ".join(hashes)}).items():
        text = text.replace(f"{{{{{key}}}}}", value)
    return text


def main(engine: str, notices: str) -> None:
    inserts = {
        "engine": packed(Path(engine).read_bytes()),
        "tables": packed(json.dumps(tables(), separators=(",", ":")).encode()),
        "worker": packed(script("worker").encode()),
        "notices": Path(notices).read_text("utf-8").replace("--", "- -"),
    }
    SITE.mkdir(exist_ok=True)
    for source in sorted(SOURCE.glob("*.html")):
        (SITE / source.name).write_text(page(source.name, inserts), "utf-8", newline="\n")
        print(f"site/{source.name}: {(SITE / source.name).stat().st_size:,} bytes")


if __name__ == "__main__":
    main(*sys.argv[1:])
