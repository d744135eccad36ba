import { WorkbenchError } from '#shared/failures/index.ts'
import { asArray } from '#shared/json.ts'
import { expandSources } from '../log/references.ts'
import { HEADER_ROW, type RowRef } from '../rules/rule.ts'
import type { TransformRule } from './index.ts'

export const rehome =
  (cwd: string): TransformRule =>
  (_, change) => ({ types: [], finish: () => void change(HEADER_ROW).setHeader('cwd', cwd) })

/** The session resumes with the last preset selected, or else with the header's. */
export const replacePreset =
  (preset: string): TransformRule =>
  (_, change) => {
    let selected: RowRef | undefined
    return {
      types: ['agent-preset/selected'],
      fold: ({ ref }) => void (selected = ref),
      finish(): void {
        if (selected) change(selected).set(['data', 'agentPreset'], preset)
        else change(HEADER_ROW).setHeader('agentPreset', preset)
      },
    }
  }

export const legacyReader: TransformRule = ({ version }, change) => {
  if (version !== 0) throw new WorkbenchError('not-format-v0', { version })
  return {
    inspect({ type, value }): void {
      if (asArray(value.sourceEventSeqs).some(Array.isArray))
        change().set(['sourceEventSeqs'], expandSources(value.sourceEventSeqs))
      if (type === 'model/selection' && !value.ignorable) change().set(['ignorable'], true)
    },
  }
}
