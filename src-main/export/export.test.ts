import * as fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, it } from 'vitest'
import type { ExportFormat } from '#shared/exports.ts'
import type { JsonObject } from '#shared/json.ts'
import { overwriteFrame } from '../demo/faults/bytes.ts'
import { addPluginEvent, loseToolResult } from '../demo/faults/rows.ts'
import { generateSession, type GeneratedSession, type SessionOptions } from '../demo/generate.ts'
import { encodeLog, logPath, writeOldFile, writeSession } from '../demo/write.ts'
import { scratchFolder } from '../log/testing.ts'
import { mend } from '../repair/testing.ts'
import { TestStore } from '../store/testing.ts'
import { exportLog } from './export.ts'
import { markdown } from './markdown.ts'
import { isRedactedExport, REDACTED_MARK, Redactor } from './redact.ts'
import { bugReport } from './report.ts'
import { exportToFile } from './save.ts'

const KEY_BODY = 'Zq7Lm2Xv9Tb4Kd8Wn3Hs6Yc1'
const KEY = `sk-${KEY_BODY}`
const VERSIONS = [0, 1, 2, 3, 4] as const

const saying = (text: string, options: Partial<SessionOptions> = {}) => {
  const steps = [
    { reasoning: text, calls: [{ name: 'bash', input: { command: text }, output: text }] },
    { text: `${text} Done.` },
  ]
  return generateSession({ seed: 2, version: 4, turns: 3, title: text, script: [{ prompt: text, steps }], ...options })
}

async function exported(log: GeneratedSession | string, format: ExportFormat, redact = true) {
  const path = typeof log === 'string' ? log : await writeSession(scratchFolder(), log)
  const chunks = exportLog({ path, format, language: 'en', surroundings: {} }, redact ? new Redactor() : undefined)
  return (await Array.fromAsync(chunks)).join('')
}

describe.each(VERSIONS)('a v%i log', (version) => {
  const session = () => saying(`Use ${KEY} in /home/alice/shop.`, { version, cwd: '/home/alice/shop' })

  it.each(['md', 'html', 'jsonl'] as const)('loses its secrets in %s unless that is declined', async (format) => {
    const text = await exported(session(), format)
    expect(text).toContain('Use REDACTED in /home/REDACTED/shop. Done.')
    // The stream holds the key in pieces of up to six characters.
    expect(text).not.toMatch(/Zq7|Xv9T|6Yc1|alice/)
    expect(await exported(session(), format, false)).toContain(KEY)
  })

  it('gives its own bytes as unredacted JSONL', async () => {
    expect(await exported(session(), 'jsonl', false)).toBe(encodeLog(session(), false).toString())
  })

  it('is marked when redacted, and is still a sound log apart from the mark', async () => {
    const [header, ...rows] = (await exported(session(), 'jsonl'))
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line) as JsonObject)
    expect([isRedactedExport(header), isRedactedExport(session().header)]).toEqual([true, false])
    delete header![REDACTED_MARK]
    expect(await mend(header as GeneratedSession['header'], rows)).toMatchObject({ opens: true, findings: [] })
  })
})

describe('a damaged log', () => {
  it.each(['md', 'html', 'jsonl'] as const)('is exported past a lost frame as %s', async (format) => {
    const session = saying('The very last words.')
    const text = await exported(await writeOldFile(logPath(scratchFolder(), session), overwriteFrame(session)), format)
    expect(text).toContain('The very last words. Done.')
    expect(text.includes('events are missing here')).toBe(format !== 'jsonl')
  })

  it.each(['md', 'html', 'jsonl'] as const)('keeps an unreadable line in %s, redacted', async (format) => {
    const session = saying('Hello.')
    const broken = `{"type":"text-chunks","data":{"texts":["kept ","sk","-${KEY_BODY}"\n`
    const path = await writeOldFile(logPath(scratchFolder(), session, false), [
      encodeLog(session, false),
      Buffer.from(broken),
    ])
    const text = await exported(path, format)
    expect(text).toContain('kept ')
    expect(text).not.toContain(KEY_BODY)
  })
})

describe('log text stays text', () => {
  const MARKUP =
    '</pre></title><script>alert(1)</script> ![a](https://example.com/a.png) [b](javascript:c) <https://example.com> \x1b[2J \u202e'
  const tagsIn = (html: string) => new Set(html.match(/(?<=<)[a-z]\w*/gi))

  it('in HTML, which names nothing outside itself', async () => {
    const html = await exported(saying(MARKUP), 'html')
    expect([...tagsIn(html).difference(tagsIn(await exported(saying('Plain.'), 'html')))]).toEqual([])
    expect(html).not.toMatch(/<[^>]*\b(src|href)=|url\(|<script/)
    expect(html).toContain("default-src 'none'")
    expect(html).toContain('&lt;script&gt;')
  })

  it.each(['md', 'html'] as const)('in %s, where control characters are spelt out', async (format) => {
    const text = await exported(saying(MARKUP), format)
    expect(text.includes('\x1b') || text.includes('\u202e')).toBe(false)
    expect(text).toContain('u001b')
  })

  it('in redacted JSONL, also in a line that cannot be read', async () => {
    const session = saying('a\u009b\u202eb')
    const bytes = [encodeLog(session, false), Buffer.from('{\x1b]0;title\x07\n')]
    const text = await exported(await writeOldFile(logPath(scratchFolder(), session, false), bytes), 'jsonl')
    expect(text).toContain('{\\u001b]0;title\\u0007')
    expect(text).not.toMatch(/[^\P{Cc}\n]|\p{Bidi_Control}/u)
  })

  it('when it spells a control character as an entity', async () => {
    const session = saying('a&#x202e;b')
    expect(await exported(session, 'html')).not.toContain('\u202e')
    expect(new MarkdownIt().render(await exported(session, 'md'))).not.toContain('\u202e')
  })

  it('in Markdown, however it is nested, and what follows is never swallowed', () => {
    const viewer = new MarkdownIt({ html: true, linkify: false })
    const pieces = [
      '<i>',
      '![a](b)',
      '[a]: b',
      '[a]',
      '`',
      '``',
      '```',
      '~~~',
      '\\',
      '\n',
      '\n\n',
      '    ',
      ' ',
      '> ',
      '- ',
      '|',
      '|-|',
      'js',
      '<!--',
    ]
    const text = fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: 'max' }).map((parts) => parts.join(''))
    fc.assert(
      fc.property(text, fc.constantFrom('prose', 'code'), fc.boolean(), (body, style, labelled) => {
        const parts = [{ style, label: labelled ? body : undefined, text: body }]
        const source =
          markdown.message({ role: 'user', heading: body, time: '', failed: false, parts }) + markdown.turn('Next')
        const html = viewer.render(source)
        expect(html).not.toMatch(/<i>|<img|<a |<!--/)
        expect(html).toContain('<h2>Next</h2>')
      }),
      { seed: 6, numRuns: 3000 },
    )
  })
})

describe('the bug report', () => {
  it('gives findings and structure, and nothing that was said', async () => {
    const session = saying('Confidential merger', { cwd: '/home/alice/confidential', id: 'confidential-id' })
    loseToolResult(session)
    addPluginEvent(session)
    session.batches.push([
      { type: 'Confidential words', seq: session.rows.length, time: 0, data: { 'a confidential key': 1 } },
    ])
    const report = await exported(session, 'report')
    expect(report).toMatch(/verdict=repairable opens=false[^]*code=tool-call-unanswered[^]*type=step\/end/)
    expect(report).toContain('word-count/state')
    expect(report).not.toMatch(/confidential|alice|npm test|src\/|测试-/i)
  })

  it('says when it is the store that keeps the session from opening', async () => {
    const store = new TestStore()
    const path = await store.add('a')
    await store.put(join(dirname(dirname(path)), 'stray.jsonl'), 'notes')
    const stored = await store.stored('a')
    expect(await bugReport({ path, stored, surroundings: stored.surroundings, language: 'en' })).toContain(
      'verdict=ok opens=false blockedByStore=true',
    )
  })

  it('is made for a file that cannot be read', async () => {
    expect(await exported(join(scratchFolder(), 'gone'), 'report')).toContain('failure=unreadable')
  })

  it('is made for a file that is no log', async () => {
    const path = await writeOldFile(join(scratchFolder(), 'session.jsonl'), Buffer.from('Confidential notes\nmore\n'))
    const report = await exported(path, 'report')
    expect(report).toContain('verdict=corrupt')
    expect(report).not.toContain('Confidential')
  })
})

describe('saving', () => {
  async function setUp() {
    const scratch = scratchFolder()
    const root = join(scratch, 'sessions')
    const path = await writeSession(root, saying(KEY))
    const save = (out: string) =>
      exportToFile({ path, out, format: 'jsonl', language: 'en', redact: true, surroundings: {} })
    return { scratch, root, path, save }
  }

  it('writes the file, may replace its own earlier export, and leaves nothing else', async () => {
    const { scratch, save } = await setUp()
    const out = join(scratch, '导出 1.jsonl')
    await save(out)
    const { bytes, redactions } = await save(out)
    expect(readFileSync(out)).toHaveLength(bytes)
    expect(redactions).toBeGreaterThan(5)
    expect(readdirSync(scratch).sort()).toEqual(['sessions', '导出 1.jsonl'])
  })

  it('writes beside a project folder that was copied out of a store', async () => {
    const { scratch, save } = await setUp()
    mkdirSync(join(scratch, '--srv-demo--'))
    expect((await save(join(scratch, 'a.jsonl'))).bytes).toBeGreaterThan(0)
  })

  it('refuses every place inside a store, also through a link', async () => {
    const { scratch, root, path, save } = await setUp()
    const folder = dirname(path)
    mkdirSync(join(root, 'exports'))
    symlinkSync(folder, join(scratch, 'link'), 'junction')
    for (const out of [
      join(folder, 'session.v4.jsonl'),
      join(folder, '..', 'a.jsonl'),
      join(root, 'a.jsonl'),
      join(root, 'exports', 'a.jsonl'),
      join(scratch, 'link', 'a.md'),
    ]) {
      await expect(save(out)).rejects.toMatchObject({ failure: { code: 'export-in-store' } })
      expect(existsSync(out)).toBe(false)
    }
  })

  it('refuses to replace or shadow a log outside a store', async () => {
    const { scratch, path, save } = await setUp()
    mkdirSync(join(scratch, 'copy'))
    linkSync(path, join(scratch, 'copy', 'session.v4.jsonl.zstd'))
    writeFileSync(join(scratch, 'edited.txt'), encodeLog(saying('Mine.'), false))
    for (const out of ['copy/session.v4.jsonl.zstd', 'copy/session.v5.jsonl', 'edited.txt']) {
      await expect(save(join(scratch, out))).rejects.toMatchObject({ failure: { code: 'export-over-log' } })
    }
  })

  it.each([
    ['missing/a.md', 'ENOENT'],
    ['.', 'EISDIR'],
  ])('names the cause when it cannot write %s', async (out, cause) => {
    const { scratch, save } = await setUp()
    await expect(save(join(scratch, out))).rejects.toMatchObject({
      failure: { code: 'export-unwritable', params: { cause } },
    })
  })

  it('keeps an existing file when the export fails', async () => {
    const { scratch, path, save } = await setUp()
    const out = join(scratch, 'a.md')
    writeFileSync(out, 'earlier')
    writeFileSync(path, '')
    await expect(save(out)).rejects.toMatchObject({ failure: { code: 'empty-file' } })
    expect([readFileSync(out, 'utf8'), ...readdirSync(scratch).sort()]).toEqual(['earlier', 'a.md', 'sessions'])
  })
})
