import { catalogue, codesForMessage, type FindingCode } from '#shared/catalogue/index.ts'
import { WorkbenchError } from '#shared/failures/index.ts'
import { LANGUAGES } from '#shared/language.ts'
import type { Cli } from '../cli.ts'
import { EXIT, type CliCommand } from '../command.ts'
import { FAMILIES, codesOf, familyWords, findingsManual } from '../manual.ts'
import { indent, styled, table, type Line } from '../terminal.ts'
import { dshSaysWords, severityWords } from '../words.ts'

const ALL_CODES = FAMILIES.flatMap(codesOf)

function mentions(code: FindingCode, query: string): boolean {
  const entry = catalogue[code]
  const texts = [
    code,
    ...entry.dshSays,
    ...LANGUAGES.flatMap((language) => [entry[language].title, entry[language].what]),
  ]
  return texts.some((text) => text.toLowerCase().includes(query.toLowerCase()))
}

/** By code or finding id, then as a pasted error, then as a part of any text. */
function search(query: string): FindingCode[] {
  const named = ALL_CODES.filter((code) => code === query.split(':')[0])
  const pasted = codesForMessage(query.replace(/\s+/g, ' '))
  const found = [named, pasted, ALL_CODES.filter((code) => mentions(code, query))].find((codes) => codes.length)
  if (!found) throw new WorkbenchError('no-such-rule', { query })
  return found
}

function entryLines(cli: Cli, code: FindingCode): Line[] {
  const { severity, dshSays, [cli.language]: text } = catalogue[code]
  return [
    [styled('bold', code), `  ${cli.text(severityWords[severity])}  ${text.title}`],
    ...indent([text.what, ...dshSays.map((says) => cli.text(dshSaysWords, { text: says })), `→ ${text.repair}`]),
    '',
  ]
}

const overview = (cli: Cli): Line[] =>
  FAMILIES.flatMap((family) => {
    const rows = codesOf(family).map((code) => {
      const { severity, [cli.language]: text } = catalogue[code]
      return [code, cli.text(severityWords[severity]), text.title]
    })
    return [styled('bold', cli.text(familyWords[family])), ...indent(table(rows)), '']
  })

export const command: CliCommand<{ markdown?: boolean }> = {
  summary: {
    en: "list every finding, or look one up by its code or by DSH's error text",
    'zh-CN': '列出全部问题类型，或按代码、DSH 的报错内容查找',
  },
  operands: '[code|text...]',
  options: { '--markdown': { en: 'print the manual page', 'zh-CN': '输出 Markdown 手册页' } },
  run(cli, words, { markdown }) {
    const query = words.join(' ').trim()
    const codes = query ? search(query) : ALL_CODES
    const rules = codes.map((code) => {
      const { severity, dshSays, [cli.language]: text } = catalogue[code]
      return { code, family: FAMILIES.find((family) => codesOf(family).includes(code)), severity, dshSays, ...text }
    })
    cli.print({ rules }, () => {
      if (markdown) return findingsManual(cli.language).trimEnd().split('\n')
      return query ? codes.flatMap((code) => entryLines(cli, code)) : overview(cli)
    })
    return EXIT.healthy
  },
}
