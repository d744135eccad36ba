import { homedir } from 'node:os'
import { basename } from 'node:path'
import { matched, pattern, SLASH, wordStart, type Span } from './pattern.ts'

/** Each layer of JSON doubles a backslash, so any that are left over begin an escape in the name. */
const SEPARATOR = String.raw`(?:${SLASH}|\\{8}|\\{4}|\\{2}|\\|%5C)(?!(?<=\\)u[0-9a-f]{4})`
const ESCAPED = String.raw`%[0-9A-Fa-f]{2}(?<!%2[2Ff]|%5[Cc])|\\{1,4}u[0-9a-f]{4}`
const NAME = String.raw`(?:[^\s\\/"'\x60<>|:;,*?%()[\]{}，。；：、）]|'(?=\w)|${ESCAPED}){1,256}`
/** A name on Windows may have spaces, and then only what follows tells where it ends. */
const MORE_WORDS = String.raw`(?:(?: [^\s\\/"':>]{1,32}){1,3}(?=[\\/"'>\r\n]|$))?`
/** What may stand directly before `/home` or `/Users`. After anything else it is a folder of some project or site. */
const MOUNTS = String.raw`/(?:var|usr|export|mnt|[Dd]ata\d?|Volumes/[^/\n]{1,40})|wsl(?:\$|\.localhost)${SEPARATOR}[\w.-]{1,40}|\$|Ubuntu|//(?:localhost|file)| -[IL]`

const PATTERNS = [
  pattern(`(?:${wordStart('\\w.@~-')}|${MOUNTS})${SEPARATOR}(?:home|Users)${SEPARATOR}(?<secret>${NAME})`),
  pattern(
    `(?:[a-z](?::|%3A)|/[a-z])${SEPARATOR}(?:Users|用户|Documents and Settings)${SEPARATOR}(?<secret>${NAME}${MORE_WORDS})`,
    'i',
  ),
  // A project folder's name has no separators, so nothing tells where the user's name ends.
  pattern(String.raw`--(?:home|(?:[A-Za-z]-|mnt-[a-z]-)?Users)-(?<secret>[\w.~-]{1,251}?)--(?![\w-])`),
]

const HOME = homedir()

/** This user's home folder, wherever it is. */
function* ownHome(text: string, home: string): Generator<Span> {
  const name = basename(home)
  if (home.length <= name.length + 1) return
  for (let at = text.indexOf(home); at >= 0; at = text.indexOf(home, at + home.length))
    yield [at + home.length - name.length, at + home.length]
}

/** The user's name in home folders of Windows, macOS and Linux. */
export const homeFolders = (text: string): Span[] => [...matched(text, PATTERNS), ...ownHome(text, HOME)]
