import { safeText } from '#shared/controls.ts'
import { fill, type Language } from '#shared/language.ts'
import type { TranscriptBlock, TranscriptItem, TranscriptMessage } from '#shared/transcript.ts'
import type { Log } from '../log/log.ts'
import { Survey } from '../repair/survey.ts'
import { readTranscript } from '../view/transcript.ts'
import type { Redactor } from './redact.ts'
import { EXPORT_TEXTS, type ExportTexts } from './texts.ts'

interface Cover {
  language: Language
  title: string
  facts: [label: string, value: string][]
  note: string
}

/** One block of a message. `prose` is Markdown; `code` is shown as it is. A labelled part is a detail. */
export interface Part {
  style: 'prose' | 'code'
  label?: string
  text: string
}

export interface Entry {
  role: TranscriptMessage['role']
  heading: string
  time: string
  failed: boolean
  parts: Part[]
}

/** How one file format writes a conversation. Every string it is given is untrusted. */
export interface Renderer {
  open(cover: Cover): string
  turn(heading: string): string
  message(entry: Entry): string
  notice(text: string, damage: boolean, detail: string): string
  close(): string
}

/** In UTC, so that the file does not tell where its reader lives. */
function formatTime(time: number | undefined): string {
  const date = new Date(time ?? NaN)
  return Number.isNaN(date.getTime()) ? '' : `${date.toISOString().slice(0, -8).replace('T', ' ')} UTC`
}

/** Puts transcript items into words, with every piece of log text cleaned. */
class Wording {
  readonly texts: ExportTexts
  readonly #redactor: Redactor | undefined

  constructor(language: Language, redactor: Redactor | undefined) {
    this.texts = EXPORT_TEXTS[language]
    this.#redactor = redactor
  }

  clean(text: string): string {
    return safeText(this.#redactor?.text(text) ?? text)
  }

  render(item: TranscriptItem, renderer: Renderer): string {
    if (item.kind === 'message') return item.blocks.length > 0 ? renderer.message(this.#entry(item)) : ''
    if (item.kind === 'notice')
      return renderer.notice(fill(this.texts[item.notice], { text: this.clean(item.text) }), false, '')
    const line = safeText(this.#redactor?.brokenJson(item.text) ?? item.text)
    return renderer.notice(fill(this.texts[item.damage], { count: item.count }), true, line)
  }

  #entry({ role, author, state, isError = false, time, blocks }: TranscriptMessage): Entry {
    const heading = [
      this.texts[role],
      author && this.clean(author),
      isError && this.texts.failed,
      state && this.texts[state],
    ]
    const parts = blocks.map((block) => this.#part(block, role))
    return { role, heading: heading.filter(Boolean).join(' · '), time: formatTime(time), failed: isError, parts }
  }

  #part(block: TranscriptBlock, role: Entry['role']): Part {
    const text = this.clean(block.text)
    if ('name' in block) return { style: 'code', label: `${this.texts[block.type]} · ${this.clean(block.name)}`, text }
    if (block.type === 'reasoning') return { style: 'prose', label: this.texts.reasoning, text }
    return { style: role === 'user' || role === 'assistant' || role === 'summary' ? 'prose' : 'code', text }
  }
}

/** A log as a document for reading. It reads the log twice, since the title may come last. */
export async function* renderDocument(
  log: Log,
  renderer: Renderer,
  language: Language,
  redactor: Redactor | undefined,
): AsyncGenerator<string> {
  const { id, cwd, createdAt, version } = log.header
  const wording = new Wording(language, redactor)
  const { texts } = wording
  const survey = new Survey(version)
  for await (const rows of log.rows()) survey.take(rows)
  const facts: Cover['facts'] = [
    [texts.id, wording.clean(id)],
    [texts.project, wording.clean(cwd ?? '')],
    [texts.created, formatTime(createdAt)],
    [texts.size, fill(texts.sizeOf, { turns: survey.turns, events: survey.events, version })],
  ]
  const title = wording.clean(survey.title ?? texts.untitled)
  const note = redactor ? texts.redacted : texts.unredacted
  yield renderer.open({ language, title, facts: facts.filter(([, value]) => value !== ''), note })
  let turn = 0
  for await (const item of readTranscript(log)) {
    if (item.turn !== turn) yield renderer.turn(fill(texts.turn, { turn: item.turn }))
    turn = item.turn
    yield wording.render(item, renderer)
  }
  yield renderer.close()
}
