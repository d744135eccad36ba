import { fill, type Language, type Translated } from '#shared/language.ts'
import type { JsonObject } from '#shared/json.ts'
import type { Random } from './random.ts'

export interface CallScript {
  name: string
  input: JsonObject
  output: string
  error?: { name: string; code: string }
  /** Tools that the code of a `run_code` call uses. */
  subCalls?: CallScript[]
}

export interface StepScript {
  reasoning?: string
  text?: string
  calls?: CallScript[]
  /** The first request of this step is rate-limited and tried again. */
  retried?: boolean
}

/** What is said and done in one turn, apart from how any format stores it. */
export interface TurnScript {
  prompt: string
  steps: StepScript[]
}

export const TOOL_NAMES = ['bash', 'read', 'edit', 'grep', 'run_code', 'list_agents']

const MODULES = ['cart', 'invoice', 'search', 'login', 'upload', 'report', 'coupon', 'inventory', 'profile', 'shipping']

/** The prompt, the reasoning before the first tools, the remark before an edit, and the answer. */
type Words = [prompt: string, reasoning: string, remark: string, answer: string]

const TOPICS: Translated<Words>[] = [
  {
    en: [
      'The {module} tests started failing this morning. Can you find out why?',
      'I should run the tests first, then read the code that the failure points to.',
      'The total is rounded before the discount is taken off. I will swap the two.',
      'Fixed. `src/{module}.ts` rounded **before** applying the discount, so some totals were one cent off.\n\n- Rounding now happens once, at the end\n- All {count} tests pass',
    ],
    'zh-CN': [
      '今天早上 {module} 的测试突然不过了，帮我查一下原因。',
      '先跑一遍测试，再看报错指向的那段代码。',
      '金额在扣除折扣之前就被取整了，我把这两步调换一下。',
      '已经修好。`src/{module}.ts` 在**打折之前**就做了取整，所以部分金额差了一分钱。\n\n- 现在只在最后取整一次\n- {count} 个测试全部通过',
    ],
  },
  {
    en: [
      'The {module} page takes several seconds to load. Where does the time go?',
      'A slow list usually means one query per item. Let me look at how the data is fetched.',
      'Each item is fetched on its own. One batched query will do.',
      'The page made {count} separate queries. It now makes one:\n\n```ts\nconst items = await store.findMany(ids)\n```\n\nPlease try it again with your real data.',
    ],
    'zh-CN': [
      '{module} 页面要好几秒才能打开，时间都花在哪儿了？',
      '列表慢多半是每一项都单独查了一次。先看看数据是怎么取的。',
      '每一项都在单独查询，合并成一次批量查询就够了。',
      '这个页面原来要发 {count} 次查询，现在只需要一次：\n\n```ts\nconst items = await store.findMany(ids)\n```\n\n请用真实数据再试一下。',
    ],
  },
  {
    en: [
      'Add a check to {module} so that an empty form gives a clear message.',
      'I need to see where the input arrives and what the callers expect.',
      'The input is used without any check. I will add one at the top.',
      'An empty form now gets the message "Please fill in every field".\n\n| Input | Result |\n| --- | --- |\n| empty | message |\n| complete | saved |',
    ],
    'zh-CN': [
      '给 {module} 加个校验，表单为空时要有明确的提示。',
      '得先看清输入从哪里进来，调用方又期望什么。',
      '输入没有经过任何检查就被使用了，我在开头补上校验。',
      '现在提交空表单会提示“请填写所有字段”。\n\n| 输入 | 结果 |\n| --- | --- |\n| 为空 | 显示提示 |\n| 完整 | 正常保存 |',
    ],
  },
  {
    en: [
      'Dates in {module} are a day off for some customers. Any idea?',
      'A one-day shift smells like a time zone. I will look for dates parsed without one.',
      'The date is read as UTC and shown in local time. I will keep it as a calendar date.',
      'It was the time zone: midnight UTC is still the day before in the Americas. `src/{module}.ts` now keeps a plain calendar date, and {count} tests pass. 🎉',
    ],
    'zh-CN': [
      '有些客户看到 {module} 里的日期差了一天，可能是什么问题？',
      '正好差一天，很像时区问题。找找有没有不带时区解析日期的地方。',
      '日期按 UTC 读入，却按本地时间显示。我改成只保存日历日期。',
      '确实是时区问题：UTC 的零点在美洲还是前一天。`src/{module}.ts` 现在只保存日历日期，{count} 个测试都通过了。🎉',
    ],
  },
]

export const SYSTEM_PROMPT = 'You are a careful coding assistant. Read before you edit, and run the tests afterwards.'

export const SUMMARY: Translated = {
  en: 'Summary so far: we fixed several faults in the shop and the tests pass. Nothing is left half done.',
  'zh-CN': '此前的进展：修复了商城里的几个问题，测试均已通过，没有未完成的改动。',
}

function sourceListing(random: Random, lines: number): string {
  const line = (_: unknown, index: number): string =>
    `${index + 1}\tconst ${random.pick(MODULES)}${random.between(1, 99)} = await load('${random.hex(8)}', ${random.between(1, 5000)})`
  return Array.from({ length: lines }, line).join('\n')
}

/** A turn of three steps: two parallel calls, an edit, and the answer. */
export function inventTurn(random: Random, language: Language, outputLines: number): TurnScript {
  const module = random.pick(MODULES)
  const count = random.between(12, 96)
  const topic = random.pick(TOPICS)[language]
  const [prompt, reasoning, remark, answer] = topic.map((text) => fill(text, { module, count })) as Words
  const file = `src/${module}.ts`
  const test = { command: `npm test -- ${module}` }
  const edit = { file_path: file, old_string: `load('${random.hex(8)}')`, new_string: 'load(id)' }
  return {
    prompt,
    steps: [
      {
        reasoning,
        calls: [
          { name: 'bash', input: test, output: `Ran ${count} tests in ${random.between(300, 4000)} ms` },
          { name: 'read', input: { file_path: file }, output: sourceListing(random, outputLines) },
        ],
      },
      { text: remark, calls: [{ name: 'edit', input: edit, output: `Edited ${file}: 1 replacement.` }] },
      { text: answer },
    ],
  }
}

export function inventCodeRun(random: Random): CallScript {
  const pattern = random.pick(MODULES)
  const subCalls = ['src', 'test'].map((path) => ({
    name: 'grep',
    input: { pattern, path },
    output: `${path}/${pattern}.ts:${random.between(1, 200)}`,
  }))
  const code = `return Promise.all(['src', 'test'].map((path) => tools.grep({ pattern: '${pattern}', path })))`
  return { name: 'run_code', input: { code }, output: subCalls.map((call) => call.output).join('\n'), subCalls }
}

const say = (language: Language, en: string, zh: string): string => (language === 'en' ? en : zh)

/** The model keeps calling a tool whose plugin has been removed. */
export function deadToolTurn(language: Language): TurnScript {
  const call = {
    name: 'crash_reports',
    input: {},
    output: 'Error: unknown tool "crash_reports"',
    error: { name: 'ToolNotFoundError', code: 'UNKNOWN_TOOL' },
  }
  return {
    prompt: say(language, 'Which crash happened most often last week?', '上周哪种崩溃出现得最多？'),
    steps: Array.from({ length: 24 }, () => ({
      text: say(language, 'Let me fetch the reports.', '我来取一下报告。'),
      calls: [call],
    })),
  }
}

/** One tool fails twice and recovers; another keeps failing; then a long command starts. */
export function strugglingTurn(language: Language): TurnScript {
  const missing = (file: string): CallScript => ({
    name: 'read',
    input: { file_path: file },
    output: `Error: ${file} does not exist`,
    error: { name: 'FsError', code: 'ENOENT' },
  })
  const build = (command: string): CallScript => ({
    name: 'bash',
    input: { command },
    output: 'error: signing key not found\n[exit code: 1]',
  })
  const calls = [
    missing('release.config.js'),
    missing('config/release.js'),
    { name: 'read', input: { file_path: 'release.config.ts' }, output: 'export default { sign: true }' },
    build('npm run release'),
    build('npm run release -- --verbose'),
    build('npx release-tool build'),
    build('npm ci && npm run release'),
  ]
  return {
    prompt: say(language, 'The release build fails. Please get it working.', '发布版本构建失败了，请把它修好。'),
    steps: calls.map((call) => ({ text: say(language, 'Let me try another way.', '我换个办法试试。'), calls: [call] })),
  }
}
