import type { Part, Renderer } from './document.ts'

/** What could open HTML, an entity, a link, an image or a fence. Inline code that can do no harm is matched first, and kept. */
const ACTIVE = /(?<!`)`[^`<[\\\n]{1,200}`(?!`)|[\\`<[]|~(?=~~)|&(?=#?\w{1,32};)/g
const FENCE = /^ {0,8}(`{3,})([\w+#.-]*)\s*$/

/** Keeps emphasis, lists and tables, and makes everything that a viewer would run or fetch plain text. */
const inert = (text: string): string => text.replace(ACTIVE, (found) => (found.length > 1 ? found : `\\${found}`))

const oneLine = (text: string): string => inert(text.replaceAll('\n', ' '))

/** The fence is longer than any run of backticks inside. */
function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return `${fence}${language}\n${text}\n${fence}`
}

/** Code blocks are fenced anew, so that one left open cannot swallow the rest of the file. */
function prose(text: string): string {
  const pieces: string[] = []
  let code: { fence: string; language: string; lines: string[] } | undefined
  const closeCode = (): void => {
    if (code) pieces.push(`\n${fenced(code.lines.join('\n'), code.language)}\n`)
    code = undefined
  }
  for (const line of text.split('\n')) {
    const [, fence = '', language = ''] = FENCE.exec(line) ?? []
    if (code && language === '' && fence.length >= code.fence.length) closeCode()
    else if (code) code.lines.push(line)
    else if (fence) code = { fence, language, lines: [] }
    else pieces.push(inert(line))
  }
  closeCode()
  return pieces.join('\n')
}

const paragraphs = (...pieces: string[]): string => pieces.map((piece) => (piece ? `${piece}\n\n` : '')).join('')

function part({ style, label, text }: Part): string {
  const body = style === 'code' ? fenced(text) : prose(text)
  const quoted = label && style === 'prose' ? `> ${body.replaceAll('\n', '\n> ')}` : body
  return paragraphs(label ? `**${oneLine(label)}**` : '', quoted)
}

export const markdown: Renderer = {
  open: ({ title, facts, note }) =>
    paragraphs(
      `# ${oneLine(title)}`,
      facts.map(([label, value]) => `- ${label}: ${oneLine(value)}`).join('\n'),
      `> ${note}`,
    ),
  turn: (heading) => paragraphs(`## ${heading}`),
  message: ({ heading, time, role, parts }) =>
    paragraphs(`### ${oneLine(heading)}`, role === 'user' && time ? `*${time}*` : '') + parts.map(part).join(''),
  notice: (text, damage, detail) => paragraphs(`> ${damage ? '⚠ ' : ''}${oneLine(text)}`, detail && fenced(detail)),
  close: () => '',
}
