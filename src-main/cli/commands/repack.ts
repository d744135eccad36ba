import { resolve } from 'node:path'
import { WorkbenchError, toFailure } from '#shared/failures/index.ts'
import { asObject } from '#shared/json.ts'
import type { SessionEntry } from '#shared/sessions.ts'
import { FINDING_FATES, type FindingFate, type RepackReport } from '#shared/tools.ts'
import { saveRepacked } from '../../transform/service.ts'
import { changeSession, reportChange, singleChangeOptions, type ChangeFlags } from '../change.ts'
import type { Cli } from '../cli.ts'
import { EXIT, type CliCommand } from '../command.ts'
import { formatSize } from '../format.ts'
import { findingTitle } from '../report.ts'
import { indent, styled, type Line } from '../terminal.ts'

interface Flags extends ChangeFlags {
  into?: string
  out?: string
}

const words = {
  alone: {
    en: 'Its original was not found, so there is nothing to compare with.',
    'zh-CN': '未找到原会话，因此无法对比。',
  },
  clean: { en: 'The edit introduced no fault.', 'zh-CN': '本次编辑没有引入问题。' },
  leftOut: { en: 'Its repair leaves out a {type}: {excerpt}', 'zh-CN': '修复时将略去一条 {type}：{excerpt}' },
  saved: {
    en: 'Saved {path} ({size}), read back and checked.',
    'zh-CN': '已保存到 {path}（{size}），并已读回核验。',
  },
}

/** The session that the file's header names, if the chosen store has it. */
async function findOriginal(cli: Cli, file: string): Promise<SessionEntry | undefined> {
  const { openJsonl } = await import('../../transform/repack/edited.ts')
  const { id } = asObject((await openJsonl(file)).head.value)
  try {
    const namesakes = (await cli.openRoot()).entries.filter((entry) => entry.id === id)
    return namesakes.length === 1 ? namesakes[0] : undefined
  } catch (error) {
    if (toFailure(error).code === 'no-store') return undefined
    throw error
  }
}

function reportLines(cli: Cli, report: RepackReport, compared: boolean): Line[] {
  const section = (fate: FindingFate): Line[] => [
    ...(compared && report[fate].length ? [styled('bold', cli.text(FINDING_FATES[fate]))] : []),
    ...indent(report[fate].map((finding) => findingTitle(cli, finding))),
  ]
  return [
    ...(compared ? [] : [cli.text(words.alone)]),
    ...(compared && !report.introduced.length ? [cli.text(words.clean)] : []),
    ...(Object.keys(FINDING_FATES) as FindingFate[]).flatMap(section),
    ...report.setAside.map((row) => cli.text(words.leftOut, row)),
  ]
}

export const command: CliCommand<Flags> = {
  summary: {
    en: 'check an edited JSONL export, and make a correct log of it',
    'zh-CN': '检查手动编辑过的 JSONL 导出文件，并重新打包成正确的日志',
  },
  operands: '<file>',
  options: {
    '--into <id|path>': {
      en: 'its original; by default the session that its header names',
      'zh-CN': '对应的原会话；默认取文件头中的会话 ID',
    },
    '--out <file>': {
      en: 'write a new .zstd or .jsonl file, and leave the original alone',
      'zh-CN': '另存为新的 .zstd 或 .jsonl 文件，不改动原会话',
    },
    ...singleChangeOptions,
  },
  async run(cli, [name = ''], { into, out, ...flags }) {
    if (out !== undefined && flags.apply) throw new WorkbenchError('repack-out-or-apply')
    const file = resolve(name)
    const original = into === undefined ? await findOriginal(cli, file) : await cli.openSession(into)
    const request = { file, path: original?.path }
    const report = await cli.workbench.checkRepack(request)
    const { introduced, gone, unchanged, setAside, refusal, transform } = report
    const findings = { introduced, gone, unchanged }
    const lines = reportLines(cli, report, original !== undefined)

    if (out !== undefined) {
      const saved = await saveRepacked(cli.workbench.host, request, resolve(out))
      const savedLine = cli.text(words.saved, { path: saved.path, size: formatSize(saved.bytes) })
      cli.print({ findings, setAside, ...saved }, () => [...lines, savedLine])
      return EXIT.healthy
    }
    if (!original) throw new WorkbenchError('repack-no-original', { path: name })
    if (refusal) throw new WorkbenchError(refusal.code, refusal.params)
    return reportChange(cli, await changeSession(cli, original, { transform }, flags), flags, [{ findings }, lines])
  },
}
