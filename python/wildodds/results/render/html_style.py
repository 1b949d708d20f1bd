"""The style sheets. Only `PAGE` sets colours of its own, since a notebook has its own theme."""

from wildodds.results.render.html_layout import Layout

PAGE_WIDTH = 960

COMMON = """
.wildodds { font: 15px/1.4 system-ui, sans-serif; overflow-wrap: break-word;
  --rule: #8884; --pad: .3em; }
.wildodds p { margin: .4em 0; }
.wildodds .verdict { font-size: 1.5em; font-weight: 700; line-height: 1.2; margin: 0 0 .3em;
  text-wrap: balance; }
.wildodds .verdict.several { font-size: 1.2em; }
.wildodds .caveat { font-weight: 600; border-left: .3em solid #e08a3c; padding: .1em .6em; }
.wildodds h1 { font-size: 1em; font-weight: 400; line-height: 1.35; margin: .4em 0 .7em; }
.wildodds h1:first-child { font-size: 1.1em; font-weight: 600; margin-top: 0; }
.wildodds h2 { font-size: 1.1em; margin: 1.1em 0 .3em; break-after: avoid; }
.wildodds .details { margin-top: 1em; padding-top: .3em; border-top: 1px solid var(--rule);
  font-size: .85em; opacity: .8; }
.wildodds table { border-collapse: collapse; table-layout: auto; margin: .7em 0 1em;
  font-size: 14px; line-height: 1.25; font-variant-numeric: tabular-nums; }
.wildodds caption { caption-side: top; text-align: left; font-weight: 700; padding: .2em 0; }
.wildodds tr { break-inside: avoid; border-bottom: 1px solid var(--rule); }
.wildodds thead tr { border-bottom: 1px solid; }
.wildodds th, .wildodds td { padding: var(--pad) .5em; text-align: right; white-space: nowrap;
  vertical-align: baseline; font-weight: 400; box-sizing: border-box; }
.wildodds thead th { font-weight: 700; white-space: normal; vertical-align: bottom; }
.wildodds .left { text-align: left; white-space: normal; }
.wildodds .left:only-child { overflow-wrap: anywhere; }
.wildodds .inner { padding-left: 1.4em; }
.wildodds .group th { font-weight: 700; }
.wildodds .wrap:not(.several) { width: 100%; }
.wildodds .wrap tbody th { width: var(--label); }
.wildodds .map th, .wildodds .map td { padding-inline: .25em; }
.wildodds .map .cell { text-align: center; width: 2.9em; }
.wildodds .faint { font-style: italic; }
.wildodds .marked { font-weight: 700; outline: 2px solid; outline-offset: -2px; }
@media screen and (max-width: 599.9px) {
  .wildodds { font-size: 14px; }
  .wildodds .verdict { font-size: 1.4em; }
  .wildodds table { font-size: 13px; width: 100%; }
}
"""

_UNFOLDED = """
& { display: block; width: auto; }
& caption, & thead, & tbody { display: block; }
& th, & td { display: block; min-width: 0; white-space: normal; overflow-wrap: anywhere; }
"""
_LABELLED = """
& tbody th.label { font-weight: 700; width: auto; }
& .label { order: -2; text-align: left; padding-inline: 0 .5em; }
& tbody th.inner { font-weight: 400; font-style: italic; }
& .numbered::before { content: attr(data-header) " "; }
& .numbered:not(.last)::after { content: "."; }
& .group td { display: none; }
"""
_LAYOUTS: dict[Layout, str] = {
    "banded": _UNFOLDED
    + _LABELLED
    + """
& thead { position: var(--headers, static); top: 0; z-index: 1; background: var(--paper); }
& tr { display: flex; flex-wrap: wrap; }
& tr::before { content: ""; order: 0; width: 100%; }
& .label, & .aside { padding-bottom: .1em; }
& .label { max-width: 100%; }
& .label:empty, & thead .prose { padding-block: 0; }
& .aside { order: -1; flex: 1 1 0; padding-right: 0; }
& .prose { font-style: italic; min-width: 50%; }
& thead .prose { font-weight: 400; padding-top: var(--pad); }
& .cell { order: 1; flex: var(--track, 1) 1 1px; padding-inline: .6em 0; font-size: .92em;
  text-wrap: balance; }
& .cell.left { padding-inline: 0 .6em; }
& .cell:not(.left) + .cell.left { padding-inline: .6em 0; }
& .cell.heat { padding-inline: .3em; }
& thead .cell { font-size: .82em; padding-inline: .67em 0; align-self: end; }
& thead .cell.left { padding-inline: 0 .67em; }
&.map { --across: min(100vw - 20px, 680px); }
&.map tr { border-bottom: 0; }
&.map .label, &.map .aside { padding-block: .45em .1em; }
&.map tr .cell { padding: 0; line-height: 24px;
  overflow-wrap: normal; letter-spacing: -.03em;
  font-size: min(.92em, var(--across) / var(--squares) / var(--ems)); }
&.map .heat { box-shadow: inset -1px 0 var(--paper, transparent); }
&.map .marked { position: relative; outline-offset: 0; }
&.square tr::before { display: none; }
&.square .label { width: 1.1em; padding: 0; line-height: 24px; }
""",
    "stacked": _UNFOLDED
    + _LABELLED
    + """
& thead tr > * { position: absolute; width: 1px; height: 1px; overflow: hidden;
  clip-path: inset(50%); }
&:not(.several) thead th.label { position: static; width: auto; height: auto; clip-path: none;
  font-size: 1.15em; }
& tr { display: flex; flex-wrap: wrap; column-gap: 1em; padding: .4em 0; }
& thead tr { padding: 0; }
&.several thead tr { border: 0; }
& th.label, & td { padding: .15em 0; }
& th.label { max-width: 100%; }
& th.last { flex: 1 0 80%; }
& td { display: flex; justify-content: space-between; column-gap: .6em;
  flex: 0 0 max(50% - .6em, min(var(--pair), 100%)); font-size: .92em; }
& td.left { flex-basis: 100%; justify-content: start; font-size: 1em; }
& td[data-header]::before { content: attr(data-header); font-size: .9em; opacity: .8;
  font-weight: 400; flex: none; align-self: center; }
& td.left[data-header]::before { min-width: var(--header); align-self: baseline; }
& td.prose { order: -1; }
& td.prose[data-header]::before, & td:empty { display: none; }
& td.heat { padding-inline: .25em; }
&.several .prose { font-style: italic; margin-bottom: .2em; }
""",
    "listed": _UNFOLDED
    + """
& tbody { display: grid; grid-template-columns: repeat(auto-fill, var(--name) var(--figure)); }
& tr { display: contents; }
& td.cell { order: var(--place); white-space: nowrap; border-bottom: 1px solid var(--rule); }
& td:empty { display: none; }
""",
}

PAGE = f"""
html {{ color-scheme: light dark; --paper: #fff; --headers: sticky; color: #111;
  background: var(--paper); -webkit-text-size-adjust: 100%; text-size-adjust: 100%;
  -webkit-print-color-adjust: exact; print-color-adjust: exact; }}
body {{ max-width: {PAGE_WIDTH}px; margin: 0 auto; padding: 32px 24px; }}
@media screen and (max-width: 599.9px) {{ body {{ padding: 16px 10px; }} }}
@media screen and (prefers-color-scheme: dark) {{
  html {{ --paper: #17181b; color: #ececec; }}
  .wildodds .heat {{ background: var(--dark) !important; color: #fff !important; }}
}}
@page {{ margin: 10mm; }}
@media print {{
  html {{ color-scheme: light; }}
  body {{ max-width: none; padding: 0; }}
  .wildodds table {{ font-size: 1em; }}
  .wildodds header {{ column-span: all; }}
}}
"""


def layout_style(layout: Layout, name: str, media: str) -> str:
    """Gives tables of the class `name` this layout, wherever the query `media` holds."""
    return f"@media {media} {{{_LAYOUTS[layout].replace('&', f'.wildodds table.{name}')}}}\n"
