import { asArray, asObject, isText, setAt, type JsonObject } from '#shared/json.ts'
import { messageOf } from '../../log/events.ts'
import { editsBetween, reportEdits, type FieldEdit } from '../common/edits.ts'
import type { Check, Event, Fault, RowRef } from '../rule.ts'

export const MESSAGE_TYPES = ['user/message', 'assistant/message', 'tool/result', 'system/message', 'developer/message']

/** Faults that matter only if their message is still before the model when the log ends. */
export class SurfaceFaults {
  readonly #check: Check
  readonly #noted: { row: RowRef; fault: Fault; edits: FieldEdit[] }[] = []

  constructor(check: Check) {
    this.#check = check
  }

  note({ ref }: Event, fault: Fault, edits: FieldEdit[] = []): void {
    this.#noted.push({ row: ref, fault, edits })
  }

  report(): void {
    const visible = new Set(this.#noted.length > 0 ? this.#check.state.surface : [])
    for (const { row, fault, edits } of this.#noted) {
      if (!visible.has(row.seq)) continue
      if (edits.length > 0) reportEdits(this.#check, fault, edits, row)
      else this.#check.report(fault, row)
    }
  }
}

export function isLegacyMessage({ version }: Pick<Check, 'version'>, value: JsonObject): boolean {
  const { id } = messageOf(value)
  return version === 0 && isText(id) && id.startsWith('legacy-message:')
}

/**
 * The edits that make these changes to a message once its row has left the checker. An answer lets go of its stream,
 * which would no longer agree with it.
 */
export function rewording({ version }: Check, { type, value, data }: Event, changes: FieldEdit[]): FieldEdit[] {
  const edits = [...changes]
  if (type === 'assistant/message') {
    if (version < 2 && value.sourceEventSeqs) edits.push({ path: ['sourceEventSeqs'], value: [] })
    if (version >= 2 && asArray(data.stream).length > 0) edits.push({ path: ['data', 'stream'], value: [] })
  }
  if (!isLegacyMessage({ version }, value)) return edits
  // The stored row may have a legacy layout, in which these paths mean nothing.
  const modern: JsonObject = structuredClone(value)
  for (const edit of edits) setAt(modern, edit.path, edit.value)
  const outer = editsBetween({ ...value, data: null }, { ...modern, data: null }, [])
  return [{ path: ['type'], value: type }, { path: ['data'], value: asObject(modern.data) }, ...outer]
}
