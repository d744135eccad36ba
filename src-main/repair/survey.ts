import { asObject, isText } from '#shared/json.ts'
import type { ChangeCounts } from '#shared/plans.ts'
import { clip } from '#shared/text.ts'
import { widthOf } from '../log/events.ts'
import { INVENTED, type Row } from '../log/log.ts'

const MAX_TITLE = 300

/** What the list shows of a log, and how it differs from the stored one. */
export class Survey {
  title: string | undefined
  events = 0
  turns = 0
  lastAnswerAt: number | undefined
  readonly changes: ChangeCounts = { inserted: 0, removed: 0, changed: 0, moved: 0, renumbered: 0 }
  readonly #version: number

  constructor(version: number) {
    this.#version = version
  }

  take(rows: Row[]): void {
    for (const row of rows) {
      if (row.edit) this.changes[row.edit]++
      else if (!row.raw) this.changes.renumbered++
      if (row.origin === INVENTED) continue
      if (row.outline) {
        this.events += row.outline.width
        continue
      }
      const event = asObject(row.value)
      const data = asObject(event.data)
      this.events += widthOf(event, this.#version)
      if (event.type === 'turn/start') this.turns++
      else if (event.type === 'session/title' && isText(data.title)) this.title = clip(data.title, MAX_TITLE)
      else if (event.type === 'assistant/message' && !data.interrupted && typeof event.time === 'number') {
        this.lastAnswerAt = event.time
      }
    }
  }
}
