"""One plain HTML page, to read or to print. It can load nothing and run nothing."""

from collections.abc import Iterable

from markupsafe import Markup

from perceptron_nb.base.messages import language

_PAGE = Markup("""<!doctype html>
<html lang="{language}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title><style>
body {{font: 17px/1.6 Sarabun, "Leelawadee UI", sans-serif; max-width: 56em; margin: auto}}
html {{padding: 1em}} table {{border-collapse: collapse}}
th, td {{border: 1px solid #aaa; padding: 2px 10px; text-align: left}}
th {{background: #f2f2f2; font-weight: normal}} code, pre, blockquote {{overflow-wrap: anywhere}}
pre, blockquote {{white-space: pre-wrap; background: #f2f2f2; margin: 0.3em 0; padding: 6px 10px}}
table {{margin: 0.6em 0}} h3 {{margin-bottom: 0}}
.paper {{break-after: page}} .paper:last-child {{break-after: auto}} .paper + .paper {{margin-top: 4em}}
img {{max-width: 100%}} h1, h2, h3 {{break-after: avoid}}
.line {{height: 2em; border-bottom: 1px solid #bbb}}
.answers {{columns: 2 24em; font-size: 9pt}} .answers pre {{font-size: 8pt}} .answers h3 {{margin: 0}}
.answers .whole {{padding-bottom: 1.5em}} .whose {{float: right; font-size: 80%}}
.whole {{break-inside: avoid}} .paper td {{min-width: 4em; height: 2em}} .room {{height: 9em}}
@media print {{body {{font-size: 11pt}} html {{padding: 0}} .paper + .paper {{margin: 0}}
  pre {{font-size: 9pt}}}}
</style>{heading}
{body}</html>
""")
PARAGRAPH = Markup("<p>{}</p>")
QUOTE = Markup("<blockquote>{}</blockquote>")


def page(title: str, parts: Iterable[Markup], headed: bool = True) -> bytes:
    heading = Markup("<h1>{}</h1>").format(title) if headed else ""
    whole = _PAGE.format(language=language(), title=title, heading=heading, body=Markup("\n").join(parts))
    return whole.encode(errors="replace")
