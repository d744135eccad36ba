import { isText } from '#shared/json.ts'
import { shortName } from '../common/values.ts'
import { HEADER_ROW, type Rule, type RuleFactory } from '../rule.ts'

const MEGABYTE = 2 ** 20
/** DSH holds a whole log in memory; users report it failing from about these sizes. */
const LARGE_BYTES = 256 * MEGABYTE
const LARGE_EVENTS = 1_000_000
/** It became `ptc`. */
const RETIRED_PRESET = 'code'

export const historySize: RuleFactory = (check): Rule | undefined => {
  let bytes = 0
  let events = 0
  return {
    fold({ raw, ref }): void {
      bytes += raw?.length ?? 0
      events = Math.max(events, ref.seq + 1)
    },
    finish(): void {
      if (bytes < LARGE_BYTES && events < LARGE_EVENTS) return
      check.report(
        { code: 'history-too-large', params: { events, megabytes: Math.ceil(bytes / MEGABYTE) } },
        HEADER_ROW,
      )
    },
  }
}

export const missingPreset: RuleFactory = (check): Rule | undefined => {
  const { presets } = check.surroundings
  let selected = check.header.agentPreset
  let row = HEADER_ROW
  return {
    types: ['agent-preset/selected'],
    fold({ data, ref }): void {
      if (isText(data.agentPreset)) [selected, row] = [data.agentPreset, ref]
    },
    finish(): void {
      // The migration to v3 renames this one by itself.
      if (selected === undefined || (selected === RETIRED_PRESET && check.version < 3)) return
      // Away from a home, only the preset that DSH itself retired is known to be missing.
      if (presets ? presets.includes(selected) : selected !== RETIRED_PRESET) return
      const preset = shortName(selected)
      const params = { preset, available: presets?.join(', ') ?? 'ptc' }
      const path = row === HEADER_ROW ? ['agentPreset'] : ['data', 'agentPreset']
      check.report({ code: 'preset-missing', params, path, dshSays: `Unknown agent preset: ${preset}` }, row)
    },
  }
}

export const missingParent: RuleFactory = (check): Rule | undefined => {
  if (!check.surroundings.parentMissing) return undefined
  return {
    types: [],
    finish(): void {
      const params = { parent: shortName(check.header.parentSession ?? '') }
      check.report({ code: 'parent-missing', params, path: ['parentSession'] }, HEADER_ROW)
    },
  }
}
