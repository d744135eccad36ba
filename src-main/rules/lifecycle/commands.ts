import { isText, type Json } from '#shared/json.ts'
import { refused } from '../refusals.ts'
import type { Event, Mend, RuleFactory } from '../rule.ts'
import { INVENTED_ID } from '../common/placeholders.ts'

const COMMAND_ID = ['data', 'commandId']
const SOURCE_SEQ = ['data', 'sourceEventSeq']

/** A command runs once under its id, and is done only after it ran. */
export const commands: RuleFactory = (check) => {
  const ids = new Set<Json | undefined>()
  const commandSeqs = new Set<Json | undefined>()
  let unfinished: Event | undefined
  const unpaired = (dshSays: string): Mend =>
    check.report(refused('command-pairing-invalid', 'low', dshSays, COMMAND_ID))

  function inspectRun({ data, ref }: Event): void {
    if (isText(data.commandId) && !ids.has(data.commandId)) return
    const dshSays = isText(data.commandId)
      ? `command/run repeats commandId ${data.commandId}`
      : 'commandId requires a nonempty string'
    unpaired(dshSays).set(COMMAND_ID, `${INVENTED_ID}command-${ref.origin}`)
  }

  function inspectDone({ data }: Event): void {
    if (!ids.has(data.commandId)) {
      const mend = unfinished?.editedBy
        ? check.extend(unfinished.editedBy)
        : unpaired('command/done has no prior command/run')
      const late = check.ahead(
        (next) => next.type === 'command/run' && isText(data.commandId) && next.data.commandId === data.commandId,
      )
      if (late) mend.pull(late)
      else if (unfinished) mend.set(COMMAND_ID, unfinished.data.commandId!)
      else return void mend.remove()
    }
    const source = data.sourceEventSeq
    if (source === undefined || (check.state.isCitable(source) && data.kind === 'success' && !commandSeqs.has(source)))
      return
    check
      .report(refused('stale-seq-reference', 'low', 'command/done has invalid sourceEventSeq', SOURCE_SEQ))
      .unset(SOURCE_SEQ)
  }

  return {
    types: ['command/run', 'command/done'],
    inspect: (event) => (event.type === 'command/run' ? inspectRun(event) : inspectDone(event)),
    fold(event): void {
      commandSeqs.add(event.ref.seq)
      unfinished = event.type === 'command/run' ? event : undefined
      if (unfinished) ids.add(event.data.commandId)
    },
  }
}
