import { catalogue, families, type FindingCode } from '#shared/catalogue/index.ts'
import { describeFailure } from '#shared/failures/index.ts'
import type { Finding, Place } from '#shared/findings.ts'
import { formatPath } from '#shared/json.ts'
import { fill } from '#shared/language.ts'
import type { Session } from '#shared/sessions.ts'
import type { Cli } from './cli.ts'
import { formatSize } from './format.ts'
import { indent, styled, type Line } from './terminal.ts'
import { verdictSpan } from './totals.ts'
import { dshSaysWords, judgeWords, riskWords, severityWords } from './words.ts'

const PLACES_SHOWN = 3

/** For findings that have no repair of their own. */
const COMMANDS_FOR: Partial<Record<FindingCode, string[]>> = {
  'context-overflow': ['compact ID --keep-last-turns N'],
  'history-too-large': ['shrink ID', 'compact ID --keep-last-turns N'],
  'dead-tool-loop': ['rename-tool ID FROM TO'],
  'preset-missing': ['repair ID --preset NAME'],
  'header-cwd-foreign': ['repair ID --rehome CWD'],
  'content-risk-rejected': ['repair ID --withdraw SEQ'],
}

const words = {
  frame: { en: 'frame {frame}', 'zh-CN': '第 {frame} 帧' },
  bytes: { en: 'bytes {start}–{end}', 'zh-CN': '字节 {start}–{end}' },
  header: { en: 'header', 'zh-CN': '文件头' },
  row: { en: 'row {row}', 'zh-CN': '第 {row} 行' },
  where: { en: 'Where: {place}', 'zh-CN': '位置：{place}' },
  more: { en: '… and {count} more', 'zh-CN': '……另有 {count} 处' },
  culprit: { en: 'The evidence points to: {culprit}', 'zh-CN': '可能的来源：{culprit}' },
  repair: { en: '→ Repair ({risk}): {text}', 'zh-CN': '→ 修复（{risk}）：{text}' },
  optIn: { en: 'Only on request: repair --accept {id}', 'zh-CN': '仅在指定时执行：repair --accept {id}' },
  facts: {
    en: 'format v{version}, {size}, turns: {turns}; checked by {judge}',
    'zh-CN': '格式 v{version}，{size}，{turns} 轮对话；判定来自{judge}',
  },
  opens: { en: 'DSH opens it.', 'zh-CN': 'DSH 可以打开它。' },
  refused: { en: 'DSH does not open it.', 'zh-CN': 'DSH 无法打开它。' },
  store: { en: 'The store as a whole', 'zh-CN': '整个会话库' },
}

function describePlace(cli: Cli, { file, frame, bytes, row, seq, path }: Place): string {
  return [
    file,
    frame !== undefined && cli.text(words.frame, { frame }),
    bytes && cli.text(words.bytes, { start: bytes[0], end: bytes[1] }),
    row !== undefined && cli.text(row < 0 ? words.header : words.row, { row }),
    seq !== undefined && `seq ${seq}`,
    path && formatPath(path),
  ]
    .filter(Boolean)
    .join(', ')
}

export function findingTitle(cli: Cli, finding: Finding): Line {
  return [
    styled(finding.severity === 'error' ? 'red' : 'yellow', `${cli.text(severityWords[finding.severity])} `),
    styled('bold', catalogue[finding.code][cli.language].title),
    finding.count > 1 ? ` ×${finding.count}` : '',
    styled('dim', ` [${finding.id}]`),
  ]
}

/** What happened, where, and at the end what to do about it. */
export function findingLines(cli: Cli, finding: Finding): Line[] {
  const { id, params, dshSays, culprit, risk, count } = finding
  const text = catalogue[finding.code][cli.language]
  const slots = [...(text.detail ?? '').matchAll(/\{(\w+)\}/g)]
  // A change that was asked for has no place at fault, and needs no option to be made.
  const requested = finding.code in families.transform
  const places = finding.places.slice(0, requested ? 0 : PLACES_SHOWN).map((place) => describePlace(cli, place))
  const body = [
    text.what,
    text.detail && slots.every(([, name]) => name! in params) && fill(text.detail, params),
    ...places.map((place) => place && cli.text(words.where, { place })),
    !requested && count > PLACES_SHOWN && cli.text(words.more, { count: count - places.length }),
    dshSays && cli.text(dshSaysWords, { text: dshSays }),
    culprit && cli.text(words.culprit, { culprit }),
    risk ? cli.text(words.repair, { risk: cli.text(riskWords[risk]), text: text.repair }) : `→ ${text.repair}`,
    ...(finding.choices ?? []).map((choice) => `  --choose ${id}=${choice}  ${text.choices?.[choice] ?? ''}`),
    risk && !requested && finding.severity === 'advice' && `  ${cli.text(words.optIn, { id })}`,
    ...(COMMANDS_FOR[finding.code] ?? []).map((command) => `  dsh-workbench ${command}`),
  ]
  return [findingTitle(cli, finding), ...indent(body.filter((line) => typeof line === 'string').filter(Boolean))]
}

export const storeLines = (cli: Cli, findings: Finding[]): Line[] =>
  findings.length
    ? [styled('bold', cli.text(words.store)), ...indent(findings.flatMap((finding) => findingLines(cli, finding))), '']
    : []

export function sessionLines(cli: Cli, session: Session): Line[] {
  const { formatVersion: version, turns, judge, failure, opens } = session
  const facts = { version, turns, size: formatSize(session.size), judge: cli.text(judgeWords[judge.by], { ...judge }) }
  return [
    [verdictSpan(cli, session.verdict), '  ', styled('bold', session.id), session.title ? `  ${session.title}` : ''],
    ...indent([
      styled('dim', session.path),
      // A file that could not be read has no format or turns to state.
      ...(failure ? [] : [styled('dim', cli.text(words.facts, facts))]),
      ...(opens === null ? [] : [cli.text(opens ? words.opens : words.refused)]),
      ...(failure ? [describeFailure(failure, cli.language)] : []),
      ...session.findings.flatMap((finding) => findingLines(cli, finding)),
    ]),
  ]
}
