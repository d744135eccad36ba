import { WorkbenchError } from '#shared/failures/index.ts'
import { newSessionId } from '#shared/tools.ts'
import { changeSession, reportChange, singleChangeOptions, type ChangeFlags } from '../change.ts'
import type { CliCommand } from '../command.ts'

const writtenWords = {
  en: 'New session: {id}. The original is not touched.',
  'zh-CN': '新会话：{id}。原会话未改动。',
}

export const command: CliCommand<ChangeFlags & { keepLastTurns?: number }> = {
  summary: {
    en: 'write a new session with only the last turns, beside the untouched original',
    'zh-CN': '只保留最后几轮对话，另存为新会话，原会话不变',
  },
  operands: '<id|path>',
  options: {
    '--keep-last-turns <n>': { en: 'how many turns to keep', 'zh-CN': '保留的轮数', kind: 'count' },
    ...singleChangeOptions,
  },
  async run(cli, [name = ''], { keepLastTurns, ...flags }) {
    if (!keepLastTurns) throw new WorkbenchError('compact-needs-turns')
    const id = newSessionId()
    const entry = await cli.openSession(name)
    const change = await changeSession(cli, entry, { transform: { kind: 'copy', id, keepLastTurns } }, flags)
    const written = change.outcomes.some((each) => each.status === 'repaired' && each.receipt.sessionId === id)
    return reportChange(cli, change, flags, written ? [{ newId: id }, [cli.text(writtenWords, { id })]] : undefined)
  },
}
