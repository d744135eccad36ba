import { extname, resolve } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { safeJson, safeText } from '#shared/controls.ts'
import { EXPORT_FORMATS, type ExportFormat } from '#shared/exports.ts'
import { exportLog } from '../../export/export.ts'
import { Redactor } from '../../export/redact.ts'
import { saveExport, settingOf } from '../../export/service.ts'
import { errorCode } from '../../store/files.ts'
import { EXIT, type CliCommand } from '../command.ts'
import { formatSize } from '../format.ts'

interface Options {
  format?: ExportFormat
  out?: string
  redact?: boolean
}

type Chunks = AsyncIterable<string | Buffer>

const words = {
  redacted: {
    en: 'Saved {path} ({size}). Places redacted: {redactions}. Read it through before you share it.',
    'zh-CN': '已保存到 {path}（{size}），脱敏 {redactions} 处。分享前请再通读一遍。',
  },
  saved: { en: 'Saved {path} ({size}).', 'zh-CN': '已保存到 {path}（{size}）。' },
}

/** One JSON object, written piece by piece. Every chunk of an export ends at a whole character. */
async function* asJson(chunks: Chunks, format: ExportFormat, redactor: Redactor | undefined): Chunks {
  yield `{"format":"${format}","text":"`
  for await (const chunk of chunks) yield safeJson(chunk.toString()).slice(1, -1)
  yield `","redactions":${redactor?.count ?? 0}}\n`
}

/** A JSONL export keeps the log's own bytes, which a terminal could obey. */
async function* forTerminal(chunks: Chunks): Chunks {
  for await (const chunk of chunks) yield safeText(chunk.toString())
}

export const command: CliCommand<Options> = {
  summary: {
    en: 'save a conversation or a bug report, even from a damaged log',
    'zh-CN': '导出对话或问题报告，损坏的日志也可以导出',
  },
  operands: '<id|path>',
  options: {
    '--format <format>': {
      en: 'by default that of --out, or md; report is a bug report with no conversation text',
      'zh-CN': '默认取 --out 的扩展名，否则为 md；report 是不含对话内容的问题报告',
      choices: EXPORT_FORMATS,
    },
    '--out <file>': { en: 'write to this file instead of printing', 'zh-CN': '写入此文件，而不是输出到终端' },
    '--no-redact': { en: 'keep keys, passwords and home folders', 'zh-CN': '不脱敏，保留密钥、密码和用户目录' },
  },
  async run(cli, [name = ''], { out, redact = true, ...options }) {
    const { host } = cli.workbench
    const { path } = await cli.openSession(name)
    const format =
      options.format ?? EXPORT_FORMATS.find((each) => extname(out ?? '').toLowerCase() === `.${each}`) ?? 'md'
    const request = { path, format, language: cli.language }
    if (out !== undefined) {
      const saved = await saveExport(host, { ...request, out: resolve(out), redact })
      const text = redact && format !== 'report' ? words.redacted : words.saved
      cli.print({ format, ...saved }, () => [cli.text(text, { ...saved, size: formatSize(saved.bytes) })])
      return EXIT.healthy
    }
    const redactor = redact ? new Redactor() : undefined
    const chunks = exportLog({ ...request, ...settingOf(host, path) }, redactor)
    const output = cli.options.json
      ? asJson(chunks, format, redactor)
      : process.stdout.isTTY
        ? forTerminal(chunks)
        : chunks
    await pipeline(output, process.stdout, { end: false }).catch((error: unknown) => {
      if (errorCode(error) !== 'EPIPE') throw error
    })
    return EXIT.healthy
  },
}
