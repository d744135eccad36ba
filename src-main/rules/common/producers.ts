import { asObject, isText, type Json } from '#shared/json.ts'
import { shortName } from './values.ts'

export const SYSTEM_PROMPT_PLUGIN = '@deepseek-ai/dsh-system-prompt'

/** The source kinds that the migration to v3 accepts. */
export const RELEASED_SOURCE_KINDS: ReadonlySet<unknown> = new Set([
  ...['user', 'plugin', 'model', 'tool', 'agent-instructions', 'session-reference', 'team-message', 'goal'],
  ...['skill-invocation', 'skill-catalog', 'coordinator', 'subagent-report', 'subagent-settled', 'webhook'],
  'agent-message',
])

const KEPT_NAMES = [
  ...['agent-instructions', 'agent-message', 'coordinator', 'cordis-host-runner', 'dsh-session-title-llm', 'goal'],
  ...['hooks-claude-code', 'hooks-codex', 'model-selection', 'plan-mode', 'repeat-tool-reminder', 'schedule'],
  ...['session-reference', 'skill-catalog', 'skill-invocation', 'subagent-report', 'subagent-settled', 'team-message'],
  ...['time-context', 'tmux-context', 'tool-cordis', 'tool-goal', 'tool-jobs', 'user-approval', 'webhook'],
]

/** DSH's own plugins, and the source kind that each has in v4. */
const BUILT_IN = new Map([
  [SYSTEM_PROMPT_PLUGIN, 'runtime-context'],
  ['compact', 'compact-checkpoint'],
  ['dsh-compaction-basic', 'compact-basic'],
  ['tools-code-mode', 'ptc-mode'],
  ['tools-ptc', 'ptc-mode'],
  ...KEPT_NAMES.map((name) => [name, name] as const),
])

const BUILT_IN_KINDS = new Set([...BUILT_IN.values(), ...RELEASED_SOURCE_KINDS, 'system-prompt', 'tool-registry'])

/** The kind that DSH's migration to v4 gives to the messages of a plugin. */
export const kindOfPlugin = (name: string): string => BUILT_IN.get(name) ?? `plugin:${name}`

/** The plugin behind a message source, unless it is one of DSH's own. */
export function thirdPartyOf(source: Json | undefined): string | undefined {
  const { kind, plugin } = asObject(source)
  if (isText(plugin)) return BUILT_IN.has(plugin) ? undefined : shortName(plugin)
  return isText(kind) && !BUILT_IN_KINDS.has(kind) ? shortName(kind.replace(/^plugin:/, '')) : undefined
}
