import { defineStore } from 'pinia'
import { computed, ref } from 'vue'
import type { FindingCode } from '#shared/catalogue/index.ts'
import type { Finding } from '#shared/findings.ts'
import type { Transform } from '#shared/plans.ts'
import { useLoad, type Load } from '../components/load.ts'
import { useOpenSession } from '../session/open-session.ts'
import { useWizard } from '../wizard/wizard.ts'

export const TOOL_GROUPS = {
  share: ['export', 'report'],
  size: ['shrink', 'compact'],
  resume: ['rename', 'withdraw', 'preset', 'rehome', 'legacy'],
  advanced: ['repack', 'agents'],
} as const

export type ToolId = (typeof TOOL_GROUPS)[keyof typeof TOOL_GROUPS][number]

/** The tools that help with a finding, the best first. */
export const TOOLS_FOR: Partial<Record<FindingCode, ToolId[]>> = {
  'context-overflow': ['compact'],
  'history-too-large': ['shrink', 'compact'],
  'dead-tool-loop': ['rename'],
  'preset-missing': ['preset'],
  'header-cwd-foreign': ['rehome'],
  'foreign-session': ['rehome'],
  'content-risk-rejected': ['withdraw'],
}

export const useTools = defineStore('tools', () => {
  const open = useOpenSession()
  const wizard = useWizard()
  const chosen = ref<ToolId>('export')
  const session = computed(() => open.session!)

  function show(tool: ToolId): void {
    chosen.value = tool
    open.tab = 'tools'
  }

  /** The findings that a tool helps with, the selected one first. */
  const findingsFor = (tool: ToolId): Finding[] =>
    [...new Set([open.finding ?? [], open.findings].flat())].filter(({ code }) => TOOLS_FOR[code]?.includes(tool))

  /** Every change goes through the wizard, with its preview, backup and undo. */
  const review = (transform: Transform): void => wizard.startSession(session.value, { ...open.options, transform })

  return { chosen, session, show, findingsFor, review }
})

/** Asks about the open session's log, and again when it changes. */
export function useLogLoad<Value>(fetch: (path: string) => Promise<Value>): Load<Value> {
  const open = useOpenSession()
  return useLoad(
    () => open.revision,
    () => fetch(open.session!.path),
  )
}
