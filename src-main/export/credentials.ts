import { matched, pattern, SLASH, wordStart, type Span } from './pattern.ts'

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
/** These are often not secrets, so they count only with a value that looks random. */
const VAGUE_NAME = String.raw`(?:${wordStart('A-Za-z0-9')}(?:key|ak|sk|pass|pwd|auth|secretid)|${SECRET_NAME}[_-]\w{1,24})`
const HEADER_NAME = '(?:authorization|cookie)'
const QUOTE = String.raw`\\{0,7}["']`
const BREAK = String.raw`(?:[\r\n]|\\{1,4}[rn])`
/** Markdown's bold type, or a terminal's colour code. */
const STYLING = String.raw`(?:\*\*|(?:\x1b|\\{1,4}u001b)\[[\d;]{0,12}[mK]){0,4}`
const GIVEN = String.raw`(?:${QUOTE}|\x60)?\]?${STYLING}[ \t]{0,40}(?::=|=>|[:=：]|是|为)${STYLING}[ \t]{0,40}`
/** How prose, tables, XML, argument lists and commands put a value after its name. */
const FOLLOWS = String.raw`(?:(?:${QUOTE}|[ \t|>,*\x60]){1,40}(?:is )?|:${BREAK}{1,2} {1,40}|(?<=[\u4e00-\u9fff]))`
/** Code that fetches or declares a secret, as opposed to the secret. */
const CODE = String.raw`(?:[Tt]rue|[Ff]alse|null|None|undefined|string|str|number|boolean|await|new|[=>{[(]{1,3}|\$\{?[A-Z_]{1,64}\}?|(?:process\.env|this|self)\.\w{1,64})(?![^\s"'\\,;)\]}])|os\.environ|[a-z_][\w.]{0,64}\((?:["'\\)]|[\w.]{1,64}[),])`
/** A value without quotes ends at a space, at Chinese prose, or where the next parameter begins. */
const BARE = String.raw`(?!${CODE})(?<bare>(?:(?![&;][\w-]{1,40}=)[^\s"'\x60\\<>\u3000-\u9fff\uff00-\uffef]){1,16384})`
const VALUE = String.raw`(?:(?<quote>${QUOTE}|\x60)(?<secret>.{0,2048}?)(?<!\\)\k<quote>|(?:${QUOTE})?${BARE})`
const HEADER_TEXT = String.raw`[^\r\n\\"'\x60]`

/** A word with both a letter and a digit that is no function call. */
function random(length: number): string {
  const character = String.raw`[\w+/=.~!@#$%^-]`
  const mixed = String.raw`(?=${character}{0,64}\d)(?=${character}{0,64}[A-Za-z])`
  return String.raw`(?:${QUOTE})?${mixed}(?![\w.]{1,64}\()(?<secret>[\w+]${character}{${length - 1},})`
}

const KNOWN_SHAPES = [
  pattern(`${wordStart('A-Za-z0-9')}(?<secret>${TOKENS.map(({ source }) => source).join('|')})`),
  pattern(String.raw`${wordStart('\\w-')}(?<secret>eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`),
]

const IN_URLS = [
  pattern(String.raw`:${SLASH}{2}(?!git@)(?<secret>[^\s/\\"'<>]{1,512})@`),
  pattern(String.raw`:${SLASH}{2}(?<secret>[\w.-]{1,64}:(?!\d{1,5}[/?])[^\s\\"'<>@]{1,256})@`),
  pattern(String.raw`\w:(?<secret>[^\s\\"':]{1,256})@tcp\(`),
  pattern(
    String.raw`(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks|/bot/v2/hook)/(?<secret>[\w/-]{16,})`,
  ),
  pattern(String.raw`(?:[?&]|\\u0026)(?:key|sig|sign|signature|auth|pwd|x-amz-signature)=${BARE}`, 'i'),
  pattern(String.raw`(?:[?&]|\\u0026)(?:code|ticket)=${random(12)}`),
]

const IN_HEADERS = [
  pattern(
    String.raw`${HEADER_NAME}(?:${GIVEN}\[?|${QUOTE}, ?(?=${QUOTE}))(?:${QUOTE})?(?:(?:bearer|basic|token) )?` +
      String.raw`(?<secret>(?:${HEADER_TEXT}{4}|\w{1,3}=)${HEADER_TEXT}*(?:(?<==)${QUOTE}[\w/][\w./+=%@:-]{0,512}${QUOTE}${HEADER_TEXT}*){0,32})`,
    'i',
  ),
  pattern(String.raw`bearer[ \t]{1,8}(?<secret>(?=[\w.~+/-]{0,64}\d)[\w.~+/=-]{8,}|[\w.~+/=-]{20,})`, 'i'),
]

const NAMED = [
  pattern(String.raw`${SECRET_NAME}(?:(?:${QUOTE}|${BREAK}|[ ,]){1,40}value)?${GIVEN}${VALUE}`, 'i'),
  pattern(String.raw`(?:_KEY|;[Pp]wd)${GIVEN}${VALUE}`),
  pattern(`${SECRET_NAME}${FOLLOWS}${random(7)}`, 'i'),
  pattern(`${VAGUE_NAME}${GIVEN}${random(12)}`, 'i'),
]

const IN_COMMANDS = [
  pattern(String.raw`(?:--(?:password|token|secret|api-key)|sshpass -p|IDENTIFIED BY)[ \t]{1,8}(?!-)${VALUE}`),
  pattern(String.raw` (?:-u ?|--user[ =])(?:${QUOTE})?[\w.@-]{1,64}:(?!\d{1,5} )${BARE}`),
  pattern(String.raw`mysql[^\n\\|;&]{0,200}? -p${VALUE}`),
  pattern(String.raw`curl[^\n|]{0,200}? (?:-b|--cookie) ${VALUE}`),
]

const PATTERNS = [...KNOWN_SHAPES, ...IN_URLS, ...IN_HEADERS, ...NAMED, ...IN_COMMANDS]

/** Keys, tokens and passwords. */
export const credentials = (text: string): Iterable<Span> => matched(text, PATTERNS)

const SECRET_MEMBER = new RegExp(`(?:${SECRET_NAME}|${HEADER_NAME})$`, 'i')

/** Whether the value of a JSON member with this name is a secret, whatever it looks like. */
export const namesSecret = (key: string): boolean => SECRET_MEMBER.test(key) || key.endsWith('_KEY')
