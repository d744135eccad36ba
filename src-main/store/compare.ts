import { hash } from 'node:crypto'
import { asObject, isCount, isText, type JsonObject } from '#shared/json.ts'
import { messageOf } from '../log/events.ts'
import { openStored } from '../log/stored.ts'
import { saidIn } from '../repair/proof.ts'

/** DSH writes these while it only opens or migrates a session. */
const WRITTEN_ON_OPEN = ['session/end-seed', 'subagent/catalog']
const MESSAGE_TYPES = ['user/message', 'assistant/message', 'tool/result']

/** A log's messages as digests, which compare across formats and copies. */
export class Messages {
  /** Each has several names, since a repair or a migration may have given it another id or time. */
  private readonly spoken: { names: string[]; byte: number; time: number }[] = []
  private readonly results: string[][] = []
  private readonly names = new Set<string>()
  private readonly repeats = new Map<string, number>()
  lastTime = 0
  /** The time of the last row that follows lost bytes. */
  private lostUntil = -1

  static async of(path: string): Promise<Messages> {
    const messages = new Messages()
    const file = await openStored(path)
    for await (const batch of file.rows()) {
      for (const row of batch) {
        const event = asObject(row.value)
        if (isCount(event.time) && !WRITTEN_ON_OPEN.includes(event.type as string)) {
          messages.lastTime = Math.max(messages.lastTime, event.time)
        }
        if (row.gap !== undefined && isCount(event.time)) messages.lostUntil = event.time
        if (MESSAGE_TYPES.includes(event.type as string)) messages.add(event, saidIn(row), file.bytesOf(row)[0])
      }
    }
    return messages
  }

  get count(): number {
    return this.spoken.length
  }

  /** How many of its messages and tool results the other log lacks. */
  notIn(other: Messages): number {
    return [...this.spoken.map(({ names }) => names), ...this.results].filter((names) => !other.has(names)).length
  }

  /**
   * How many messages follow the last that both have. Tool results do not count: one log may have them shortened.
   * Nor does what the other lost to damage, which its repair takes from this one.
   */
  laterThan(other: Messages): number {
    const isEarlier = ({ names, time }: (typeof this.spoken)[number]): boolean =>
      time <= other.lostUntil || other.has(names)
    return this.count - 1 - this.spoken.findLastIndex(isEarlier)
  }

  /** How many start at or after this offset of the file. */
  from(byte: number): number {
    return this.spoken.filter((message) => message.byte >= byte).length
  }

  private has(names: string[]): boolean {
    return names.some((name) => this.names.has(name))
  }

  private add(event: JsonObject, texts: string[], byte: number): void {
    if (texts.length === 0) return
    const digest = hash('sha1', texts.join('\n'), 'base64')
    const labels = [event.time, messageOf(event).id].filter((label) => isCount(label) || isText(label))
    const nth = (this.repeats.get(digest) ?? 0) + 1
    this.repeats.set(digest, nth)
    const names = [...labels, `#${nth}`].map((label) => `${label} ${digest}`)
    if (event.type === 'tool/result') this.results.push(names)
    else this.spoken.push({ names, byte, time: isCount(event.time) ? event.time : Infinity })
    for (const name of names) this.names.add(name)
  }
}

/** How a second log of a session stands to the one DSH uses, in messages. */
export interface Comparison {
  onlyHere: number
  /** Those of `onlyHere` that come after all that the two share. */
  later: number
  onlyThere: number
  there: number
}

export async function compareLogs(rival: string, current: string): Promise<Comparison> {
  const [here, there] = [await Messages.of(rival), await Messages.of(current)]
  return { onlyHere: here.notIn(there), later: here.laterThan(there), onlyThere: there.notIn(here), there: there.count }
}
