import { homedir } from 'node:os'
import { basename } from 'node:path'

/** A stretch of text; the end is exclusive. */
export type Span = [start: number, end: number]

// Every pattern here either has a bounded length or cannot fail after a long run, so that matching takes linear time.
// The text may be JSON inside JSON, so a quote or slash can come with any number of backslashes.

/** What may come before a word: no letter or digit, unless that ends an escape such as `\n`, `%20` or a colour code. */
const AFTER_ESCAPE = String.raw`(?<=\\[nrt]|%[0-9A-F]{2}|\\u[0-9a-f]{4}|\[[\d;]{1,12}m)`
const wordStart = (excluded: string): string => `(?:(?<![${excluded}])|${AFTER_ESCAPE})`

const TOKENS = [
  /sk-[\w-]{10,}/, // OpenAI, Anthropic, DeepSeek, Moonshot, Qwen, OpenRouter and many others
  /(?:[sr]k_(?:live|test)|whsec)_\w{10,}/, // Stripe
  /(?:gh[pousr]_|github_pat_)\w{20,}/,
  /gl(?:pat|rt|dt|ptt)-[\w.-]{16,}/, // GitLab
  /(?:xox[a-z]|xapp)-[\w-]{10,}/, // Slack
  /(?:AKIA|ASIA)[A-Z0-9]{16}/, // AWS
  /(?:AIza|GOCSPX-|ya29\.)[\w-]{20,}/, // Google
  /(?:LTAI|AKID|AKLT)[A-Za-z0-9]{12,}/, // Alibaba, Tencent, Volcengine
  /(?:hf|npm|gsk|r8|sk|sbp|dop_v1|shpat|lin_api|jina|ntn)_[A-Za-z0-9]{20,}/,
  /(?:pypi-AgE|xai-|pplx-|nvapi-|tvly-|dckr_pat_)[\w-]{20,}/,
  /bce-v3\/ALTAK-[\w/]{20,}/, // Baidu
  /SG\.[\w-]{16,32}\.[\w-]{16,}/, // SendGrid
  /[0-9a-f]{32}\.[A-Za-z0-9]{16}\b/, // Zhipu
  /(?:bot)?\d{8,10}:AA[\w-]{30,}/, // Telegram
]

const SECRET_NAME = String.raw`(?:(?:api|access|secret|private|signing|encryption|master|account|auth|app|license|subscription)[_ -]?key|secret|token|pass(?:word|wd|phrase)|[_.-](?:pass|pwd|auth)|credentials?|密码|密钥|秘钥|令牌|口令)`
const HEADER_NAME = '(?:authorization|cookie)'
const QUOTE = String.raw`\\{0,7}["']`
const GIVEN = String.raw`(?:${QUOTE})?\]?[ \t]{0,40}(?::=|=>|[:=：]|是|为)[ \t]{0,40}`
/** Code that fetches or declares a secret, as opposed to the secret. */
const CODE = String.raw`(?:[Tt]rue|[Ff]alse|null|None|undefined|string|str|number|boolean|await|new|[=>{[(]{1,3}|\$\{?[A-Z_]{1,64}\}?|(?:process\.env|this|self)\.\w{1,64})(?![^\s"'\\,;)\]}])|os\.environ|[a-z_][\w.]{0,64}\((?:["'\\)]|[\w.]{1,64}[),])`
/** A value without quotes ends at a space, at Chinese prose, or where the next parameter begins. */
const BARE = String.raw`(?!${CODE})(?<bare>(?:(?![&;][\w-]{1,40}=)[^\s"'\x60\\<>\u3000-\u9fff\uff00-\uffef]){1,16384})`
const VALUE = String.raw`(?:(?<quote>${QUOTE}|\x60)(?<secret>.{0,2048}?)(?<!\\)\k<quote>|(?:${QUOTE})?${BARE})`
const SLASH = String.raw`(?:\\{0,7}/|%2F)`
const SEPARATOR = String.raw`(?:${SLASH}|\\{1,8}|%5C)`
const NAME = String.raw`[^\s\\/"'\x60<>|:;,*?%()[\]{}，。；：、）]+`

const OPEN_COUNT = /(\[[^[\]]+\]|\\w)\{(\d+),\}/g

/** V8 uses stack for each repetition of `x{n,}`, and overflows on a long run. It uses none for `x{n}x*`. */
const pattern = (source: string, flags = ''): RegExp =>
  new RegExp(source.replace(OPEN_COUNT, '$1{$2}$1*'), `dg${flags}`)

/** Each marks what is secret with the group `secret`, or `bare` for a value without quotes. */
const PATTERNS = [
  pattern(`${wordStart('A-Za-z0-9')}(?<secret>${TOKENS.map(({ source }) => source).join('|')})`),
  pattern(String.raw`${wordStart('\\w-')}(?<secret>eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`),
  pattern(String.raw`:${SLASH}{2}(?!git@)(?<secret>[^\s/\\"'<>]{1,512})@`),
  pattern(String.raw`:${SLASH}{2}(?<secret>[\w.-]{1,64}:(?!\d{1,5}[/?])[^\s\\"'<>@]{1,256})@`),
  pattern(
    String.raw`(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks|/bot/v2/hook)/(?<secret>[\w/-]{16,})`,
  ),
  pattern(String.raw`(?:[?&]|\\u0026)(?:key|sig|sign|signature|auth|pwd|x-amz-signature)=${BARE}`, 'i'),
  pattern(
    String.raw`${HEADER_NAME}${GIVEN}(?:${QUOTE})?(?:(?:bearer|basic|token) )?(?<secret>[^\r\n\\"'\x60]{4,})`,
    'i',
  ),
  pattern(String.raw`bearer[ \t]{1,8}(?<secret>(?=[\w.~+/-]{0,64}\d)[\w.~+/=-]{8,}|[\w.~+/=-]{20,})`, 'i'),
  pattern(`${SECRET_NAME}${GIVEN}${VALUE}`, 'i'),
  pattern(String.raw`(?:_KEY|;[Pp]wd)${GIVEN}${VALUE}`),
  pattern(String.raw`--(?:password|token|secret|api-key)[ \t]{1,8}(?!-)${VALUE}`),
  pattern(String.raw` (?:-u|--user)[ =](?:${QUOTE})?[\w.@-]{1,64}:(?!\d{1,5} )${BARE}`),
  pattern(
    String.raw`(?:${wordStart('\\w.@~-')}|/var|/usr|/export|/Data|\$|Ubuntu)${SEPARATOR}(?:home|Users)${SEPARATOR}(?<secret>${NAME})`,
  ),
  pattern(
    String.raw`(?:[a-z](?::|%3A)|/[a-z])${SEPARATOR}(?:Users|Documents and Settings)${SEPARATOR}(?<secret>(?:%[0-9a-f]{2}(?<!%2F|%5C)|${NAME.slice(0, -1)}){1,256}(?:(?: [^\s\\/"':]{1,32}){1,3}(?=[\\/"']|$))?)`,
    'i',
  ),
  // A project folder's name has no separators, so nothing tells where the user's name ends.
  pattern(String.raw`--(?:home|(?:[A-Za-z]-|mnt-[a-z]-)?Users)-(?<secret>[\w.~-]{1,251}?)--(?![\w-])`),
]

const CLOSERS = ',;)]}'

function* matched(text: string, expression: RegExp): Generator<Span> {
  // `matchAll` would copy the expression for every string of a log.
  expression.lastIndex = 0
  for (let match = expression.exec(text); match; match = expression.exec(text)) {
    const { secret, bare } = (match.indices?.groups ?? {}) as Record<string, Span | undefined>
    const span = (secret ?? bare)!
    while (bare && span[1] > span[0] && CLOSERS.includes(text.charAt(span[1] - 1))) span[1]--
    if (span[1] > span[0]) yield span
  }
}

const PEM_MARK = /-----(BEGIN|END) [A-Z0-9 ]{1,40}-----/g
/** Base 64, with the line breaks and line numbers that tools put around it. */
const PEM_BODY = /[\w+/=\s\\:|>→-]/

/** Output is often cut, so a block may lack its first or its last line. */
function* pemBlocks(text: string): Generator<Span> {
  const marks = [...text.matchAll(PEM_MARK)]
  let floor = 0
  for (const [at, mark] of marks.entries()) {
    const next = marks[at + 1]
    let start = mark.index
    let end = start + mark[0].length
    if (start < floor) continue
    if (mark[1] === 'END') while (start > floor && PEM_BODY.test(text.charAt(start - 1))) start--
    else if (next?.[1] === 'END') end = next.index + next[0].length
    else {
      while (end < (next?.index ?? text.length) && PEM_BODY.test(text.charAt(end))) end++
      while (text.charAt(end - 1) === '\\') end--
    }
    yield [start, (floor = end)]
  }
}

/** This user's home folder, wherever it is. */
function* ownHome(text: string, home: string): Generator<Span> {
  const name = basename(home)
  if (home.length <= name.length + 1) return
  for (let at = text.indexOf(home); at >= 0; at = text.indexOf(home, at + home.length))
    yield [at + home.length - name.length, at + home.length]
}

const HOME = homedir()

/** Where a text holds credentials or the name of a home folder: in order, and without overlaps. */
export function findSecrets(text: string): Span[] {
  const found = [
    ...PATTERNS.flatMap((expression) => [...matched(text, expression)]),
    ...pemBlocks(text),
    ...ownHome(text, HOME),
  ]
  const merged: Span[] = []
  for (const [start, end] of found.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1)
    if (last && start <= last[1]) last[1] = Math.max(last[1], end)
    else merged.push([start, end])
  }
  return merged
}

const SECRET_MEMBER = new RegExp(`(?:${SECRET_NAME}|${HEADER_NAME})$`, 'i')

/** Whether the value of a JSON member with this name is a secret, whatever it looks like. */
export const namesSecret = (key: string): boolean => SECRET_MEMBER.test(key) || key.endsWith('_KEY')
