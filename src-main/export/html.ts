import MarkdownIt from 'markdown-it'
import { clip } from '#shared/text.ts'
import type { Entry, Part, Renderer } from './document.ts'
import { HTML_STYLE } from './html-style.ts'

/** Longer text is not parsed as Markdown: it is a dump or a runaway answer, and parsing it is slow. */
const MAX_PROSE = 100_000
const PREVIEW = 120

const parser = new MarkdownIt({ html: false, breaks: true }).disable([
  'link',
  'image',
  'autolink',
  'reference',
  'entity',
])
const escape = (text: string): string => parser.utils.escapeHtml(text)

const code = (text: string): string => `<pre>${escape(text)}</pre>`

const body = ({ style, text }: Part): string =>
  style === 'prose' && text.length <= MAX_PROSE ? `<div class="prose">${parser.render(text)}</div>` : code(text)

function details(label: string, preview: string, content: string, kind = ''): string {
  const start = escape(clip(preview, PREVIEW))
  return `<details class="${kind}"><summary><b>${escape(label)}</b> <span>${start}</span></summary>${content}</details>\n`
}

const part = (each: Part): string => (each.label ? details(each.label, each.text, body(each)) : body(each))

function message({ role, heading, time, failed, parts }: Entry): string {
  const content = parts.map(part).join('')
  if (role !== 'user' && role !== 'assistant' && role !== 'summary')
    return details(heading, parts[0]?.text ?? '', content, failed ? 'failed' : role)
  return `<article class="${role}"><h3>${escape(heading)} <time>${time}</time></h3>${content}</article>\n`
}

/** One file with no script, link or outside resource; its policy forbids them as well. */
export const html: Renderer = {
  open: ({ language, title, facts, note }) => `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title>
<style>${HTML_STYLE}</style>
</head>
<body>
<header><h1>${escape(title)}</h1>
<dl>${facts.map(([label, value]) => `<dt>${label}</dt><dd>${escape(value)}</dd>`).join('')}</dl>
<p class="notice">${note}</p></header>
<main>
`,
  turn: (heading) => `<h2 class="turn">${heading}</h2>\n`,
  message,
  notice: (text, damage, detail) =>
    `<div class="notice${damage ? ' damage' : ''}">${escape(text)}${detail && code(detail)}</div>\n`,
  close: () => '</main>\n</body>\n</html>\n',
}
