import { catalogue, families, type Family, type FindingCode } from '#shared/catalogue/index.ts'
import type { Language, Translated } from '#shared/language.ts'
import { severityWords } from './words.ts'

export const familyWords: Record<Family, Translated> = {
  store: { en: 'The store', 'zh-CN': '会话库' },
  container: { en: 'The file and its header', 'zh-CN': '文件与文件头' },
  row: { en: 'Single rows', 'zh-CN': '单行记录' },
  sequence: { en: 'The order of rows', 'zh-CN': '记录的顺序' },
  surface: { en: 'What the model sees', 'zh-CN': '模型可见的内容' },
  lifecycle: { en: 'Turns, steps and tool calls', 'zh-CN': '轮次、步骤与工具调用' },
  migration: { en: 'Upgrading an older format', 'zh-CN': '旧格式的升级' },
  request: { en: 'The next request', 'zh-CN': '下一次请求' },
  behaviour: { en: 'Behaviour and size', 'zh-CN': '行为与体积' },
  transform: { en: 'Changes on request', 'zh-CN': '按需进行的修改' },
  referee: { en: 'Your installed DSH', 'zh-CN': '本机安装的 DSH' },
}

const words = {
  title: { en: 'Findings', 'zh-CN': '问题一览' },
  intro: {
    en: 'Every finding that the workbench reports. To look up an error, search this page for a few of its words, or run `dsh-workbench rules "TEXT"`.\n\nAn **error** means that DSH hides or refuses the session, shows it blank, drops part of it, or fails every next request. **Advice** never changes a verdict, and its repair runs only on request.\n\n`npm run docs` writes this page from `shared/catalogue/`. [中文](findings.zh-CN.md)',
    'zh-CN':
      '这里列出工作台会报告的全部问题。要查某条报错，可在本页搜索其中的几个词，或运行 `dsh-workbench rules "报错内容"`。\n\n**错误**表示 DSH 会隐藏或拒绝该会话、显示为空白、丢掉部分内容，或之后的每次请求都失败。**建议**不影响检查结论，只有明确要求时才会修复。\n\n本页由 `npm run docs` 根据 `shared/catalogue/` 生成。[English](findings.md)',
  },
  remedy: { en: '**What to do:** ', 'zh-CN': '**处理方式**：' },
  says: { en: "DSH's message contains:", 'zh-CN': 'DSH 的报错中会出现：' },
}

const prose = (text: string): string => text.replace(/[\\<*_[]/g, '\\$&')

function entrySection(code: FindingCode, language: Language): string[] {
  const { severity, dshSays, [language]: text } = catalogue[code]
  const choices = Object.entries(text.choices ?? {}).map(([choice, label]) => `- \`${choice}\`: ${prose(label)}`)
  return [
    `### ${code}`,
    `**${prose(text.title)}** (${severityWords[severity][language]})`,
    prose(text.what),
    words.remedy[language] + prose(text.repair),
    ...(choices.length ? [choices.join('\n')] : []),
    ...(dshSays.length ? [words.says[language], ['```text', ...dshSays, '```'].join('\n')] : []),
  ]
}

export const codesOf = (family: Family): FindingCode[] => Object.keys(families[family]) as FindingCode[]

export const FAMILIES = (Object.keys(families) as Family[]).filter((family) => codesOf(family).length > 0)

/** The page `docs/findings*.md`. */
export function findingsManual(language: Language): string {
  const sections = FAMILIES.flatMap((family) => [
    `## ${familyWords[family][language]}`,
    ...codesOf(family).flatMap((code) => entrySection(code, language)),
  ])
  return `${[`# ${words.title[language]}`, words.intro[language], ...sections].join('\n\n')}\n`
}

export const manualPage = (language: Language): string => `docs/findings${language === 'en' ? '' : `.${language}`}.md`
