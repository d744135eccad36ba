import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { Redactor } from './redact.ts'

const redact = (text: string) => new Redactor().text(text)

// Built at run time, so that no scanner takes this file for a leak.
const BODY = 'Zq7Lm2Xv9Tb4Kd8Wn3Hs6Yc1Rf5Pj0Ga7Ue2'
const PEM = (mark: string) => `-----${mark} OPENSSH PRIVATE KEY-----`
const SECRETS: [text: string, secret: string][] = [
  ...['sk-', 'sk-ant-api03-', 'sk-proj-', 'sk_live_', 'ghp_', 'github_pat_', 'glpat-', 'xoxb-', 'AIza', 'hf_', 'npm_']
    .concat('LTAI', 'AKID', 'gsk_', 'xai-', 'eyJhbGciOiJI.eyJzdWIiOiIx.')
    .map((prefix): [string, string] => [`use ${prefix}${BODY} here`, BODY]),
  [`AKIA${BODY.slice(0, 16).toUpperCase()}`, BODY.slice(0, 16).toUpperCase()],
  [`${'0a'.repeat(16)}.${BODY.slice(0, 16)}`, BODY.slice(0, 16)],
  [`我的密钥sk-${BODY}请保存`, BODY],
  [`first line\nsk-${BODY}`, BODY],
  [`\x1b[32msk-${BODY}`, BODY],
  [`${PEM('BEGIN')}\n${BODY}\n${PEM('END')}`, BODY],
  [`${PEM('BEGIN')}\n${BODY}\n… (output cut)`, BODY],
  [`(output cut) …\n41\t${BODY}\n42\t${PEM('END')}`, BODY],
  ['postgres://admin:p@ss-w0rd@db.example.com/shop', 'ss-w0rd'],
  [`https://${BODY}@git.example.com/a.git`, BODY],
  [`https://api.example.com/v1?user=1&access_token=${BODY}&page=2`, BODY],
  [`https://maps.example.com/?key=${BODY}`, BODY],
  [`curl -H "Authorization: Bearer ${BODY}" example.com`, BODY],
  ['Authorization: Basic YWRtaW46aHVudGVy', 'YWRtaW46aHVudGVy'],
  [`X-Api-Key: ${BODY}`, BODY],
  [`Cookie: theme=dark; sid=${BODY}`, BODY],
  ['redis://admin:ab/cd+hunter2@cache:6379', 'hunter2'],
  ['curl -u admin:hunter2 example.com', 'hunter2'],
  ['mysql --password hunter2', 'hunter2'],
  [`export DEEPSEEK_API_KEY=${BODY}`, BODY],
  [`aws_secret_access_key = ${BODY}`, BODY],
  ['DB_PASSWORD=new$ecret,2', 'ecret,2'],
  ['{"password": "correct horse"}', 'horse'],
  [`client_secret: '${BODY}'`, BODY],
  ['Server=db;Uid=sa;Pwd=hunter2;Timeout=5', 'hunter2'],
  ['数据库密码是 hunter2，别外传', 'hunter2'],
  ...[
    '<password>§</password>',
    '{"name":"API_KEY","value":"§"}',
    '- name: DB_PASSWORD\n  value: §',
    'password:\n  §',
    'machine example.com login me password §',
    'the password is §',
    '密码§',
    '**API Key:** §',
    '**Password**: §',
    '`API_KEY`: §',
    '| password | § |',
    '\x1b[31mapi_key\x1b[0m=§',
    'setx DEEPSEEK_API_KEY "§"',
    'ENV API_KEY §',
    'SECRET_KEY_BASE=§',
    'TOKEN_PROD=§',
    'SK=§',
    '{"auth": "§=="}',
    'login --client-secret §',
    'mysql -uroot -p§ shop',
    'sshpass -p § ssh host',
    "CREATE USER a IDENTIFIED BY '§'",
    'curl -uadmin:§ example.com',
    'curl -b "sid=§" example.com',
    'root:§@tcp(db:3306)/shop',
    'https://example.com/callback?code=§',
    'headers.set("Authorization", "Basic §")',
    '["x-api-key","§"]',
    '{"Authorization": ["Basic §"]}',
    'Cookie: a="1"; b=§',
    'Authorization: Digest username="me", response="§"',
    `${PEM('BEGIN')}\nProc-Type: 4,ENCRYPTED\n\n§`,
    `"${PEM('BEGIN')}\\n" +\n  "§\\n" +`,
    `  "§\\n" +\n  "${PEM('END')}"`,
    `${encodeURIComponent(`${PEM('BEGIN')}\n`)}§`,
    '---- BEGIN SSH2 PRIVATE KEY ----\n§\n---- END SSH2 PRIVATE KEY ----',
  ].map((text): [string, string] => [text.replace('§', BODY), BODY]),
  ['file:///Users/%E5%BC%A0%E4%B8%89/shop', 'E4'],
  ['"/home/\\u5f20\\u4e09/shop"', '4e09'],
  ['"C:\\\\Users\\\\\\u5f20\\u4e09\\\\shop"', '4e09'],
  ['\\\\wsl.localhost\\Debian\\home\\alice\\shop', 'alice'],
  ['cc -I/home/alice/include', 'alice'],
  ['/Volumes/Macintosh HD/Users/alice/shop', 'alice'],
  ['/data/home/alice/shop', 'alice'],
  ['vscode://file/Users/alice/a.ts', 'alice'],
  ['C:\\Users\\Mary Smith>dir', 'Smith'],
  ["C:\\Users\\O'Neil\\shop", 'Neil'],
  ['C:\\用户\\张三\\项目', '张三'],
  ['/home/alice/shop/a.ts', 'alice'],
  ['cd /Users/alice', 'alice'],
  ['file:///Users/alice/a.ts', 'alice'],
  ['PATH=/bin:/home/alice/bin', 'alice'],
  ['C:\\Users\\alice\\shop', 'alice'],
  ['c:/users/alice/shop', 'alice'],
  ['C:\\Users\\Mary Smith\\shop', 'Smith'],
  ['D:\\Users\\张三\\项目', '张三'],
  ['/mnt/c/Users/alice/shop', 'alice'],
  ['open?path=%2Fhome%2Falice%2Fshop', 'alice'],
  ['file:///C:/Users/%E5%BC%A0/shop', 'E5'],
  ['sessions/--home-mary-jane-shop--/s1', 'jane'],
  ['sessions\\--C-Users-~5F20~4E09-shop--\\s1', '5F20'],
]

describe('text', () => {
  it.each(SECRETS)('hides the secret in %j, also inside JSON, which stays JSON', (text, secret) => {
    let layered = text
    for (let depth = 0; depth < 3; depth++) {
      const result = redact(layered)
      expect(result).not.toContain(secret)
      expect(redact(result)).toBe(result)
      if (depth > 0) expect(JSON.parse(result)).toHaveProperty('command')
      layered = JSON.stringify({ command: layered })
    }
  })

  it.each([
    'The task-management-service uses disk-encryption-at-rest.',
    'src/pages/home/index.vue and ./home/banner.png and https://example.com/home/news',
    'const token = await getToken()\nconst secret = process.env.SECRET\nif (token === other) return',
    'interface Login { password: string; token: null }',
    'password = input("Password")',
    'max_tokens=4096, inputTokens: 12',
    'git clone ssh://git@example.com/a.git && docker run -u 1000:1000 image',
    'the bearer of bad news',
    'The token expires, and the password is wrong.',
    'if token:\n    refresh_v2(user)',
    'TOKEN_LIMIT=128000000000, key: "item-12", mysql --port 3306',
    'src/Users/Login.cs',
    '密码是什么？',
  ])('leaves %j as it is', (text) => expect(redact(text)).toBe(text))

  it('keeps what is around a secret, and keeps a path absolute', () => {
    expect(redact(`GET /a?token=${BODY}&page=2 in /home/alice/shop`)).toBe(
      'GET /a?token=REDACTED&page=2 in /home/REDACTED/shop',
    )
  })

  // Were any pattern quadratic, these would not finish.
  it.each([
    'eyJ-',
    'token=[',
    '&token=a',
    '://a',
    'password="\\',
    '\\',
    '--home-a',
    `${PEM('BEGIN')}a`,
    `a${PEM('END')}`,
    'C:\\Users\\a ',
    '0',
    'token ',
    'key=a',
    'mysql ',
    'cookie:a="',
    '/home/%',
  ])('gets through a long run of %j', (unit) =>
    expect(redact(`${unit.repeat(200_000 / unit.length)}\n. sk-${BODY}`)).not.toContain(BODY),
  )
})

it.each(['sk-', 'cookie: ', 'eyJ'])('takes a run of twenty million characters after %j', (start) => {
  expect(redact(`${start}${'a'.repeat(2e7)}\nsk-${BODY}`).endsWith('\nREDACTED')).toBe(true)
})

describe('values', () => {
  it('redacts by member name, in keys and at any depth, and leaves its input alone', () => {
    const value = { env: { apiKey: 'abc', inputTokens: 3 }, '/home/alice/a': [[`sk-${BODY}`]] }
    const before = structuredClone(value)
    expect(new Redactor().value(value)).toEqual({
      env: { apiKey: 'REDACTED', inputTokens: 3 },
      '/home/REDACTED/a': [['REDACTED']],
    })
    expect(value).toEqual(before)
  })

  it('redacts every value of a header, and a value that a sibling names', () => {
    const value = { 'set-cookie': ['a=1', 'b=2'], env: [{ name: 'API_KEY', value: 'abc' }] }
    expect(new Redactor().value(value)).toEqual({
      'set-cookie': ['REDACTED', 'REDACTED'],
      env: [{ name: 'API_KEY', value: 'REDACTED' }],
    })
  })

  it('finds a secret however a stream cuts it, and the pieces still join to the redacted text', () => {
    const piece = fc.record({ length: fc.integer({ min: 1, max: 9 }), shape: fc.nat(3) })
    fc.assert(
      fc.property(fc.constantFrom(...SECRETS), fc.array(piece, { minLength: 1, maxLength: 12 }), ([text], cuts) => {
        const records: object[] = []
        for (let at = 0, turn = 0; at < text.length; turn++) {
          const { length, shape } = cuts[turn % cuts.length]!
          const part = text.slice(at, (at += length))
          const run = { index: 0, texts: [part.slice(0, 1), part.slice(1)] }
          const chunk = { type: 'text-delta', index: 0, text: part }
          records.push(
            [
              { type: 'text-chunks', ...run },
              { type: 'text-chunks', data: run },
              { type: 'chunk', chunk },
              { type: 'assistant/chunk', data: { chunk } },
            ][shape]!,
            { type: 'reasoning-chunks', index: 1, texts: ['…'] },
          )
        }
        type Record = { data?: Record; texts?: string[]; chunk?: { text: string } }
        const textOf = ({ data, texts, chunk }: Record): string =>
          data ? textOf(data) : (texts?.join('') ?? chunk!.text)
        const result = new Redactor().value(records as Record[]).filter((_, at) => at % 2 === 0)
        expect(result.map(textOf).join('')).toBe(redact(text))
      }),
      { seed: 6, numRuns: 400 },
    )
  })

  it('finds a split secret in a line that is not JSON', () => {
    const line = `{"type":"text-chunks","data":{"texts":["sk","-${BODY.slice(0, 5)}","${BODY.slice(5)}"," ok`
    expect(new Redactor().brokenJson(line)).toBe('{"type":"text-chunks","data":{"texts":["REDACTED","",""," ok')
  })
})
