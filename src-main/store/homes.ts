import { homedir } from 'node:os'
import { join } from 'node:path'
import type { DshHome } from '#shared/sessions.ts'
import { entriesOf, orNothing, readText, realPath } from './files.ts'
import { homeFrom } from './home-path.ts'
import { rootsInUse } from './locate.ts'
import { dshProcesses } from './processes.ts'

const SHELL_FILES = [
  '.zshrc',
  '.zprofile',
  '.zshenv',
  '.bashrc',
  '.bash_profile',
  '.profile',
  '.config/fish/config.fish',
]
const APP_FOLDERS = ['.', 'AppData/Roaming', 'AppData/Local', 'Library/Application Support', '.config', '.local/share']
const MAX_CHILDREN = 100

/** The homes that shell start-up files set. An app started by double-click inherits none of them. */
export function homesInShellFile(text: string, userHome: string): string[] {
  const settings = text.matchAll(
    /^[ \t]*(?:export[ \t]+DSH_HOME=|DSH_HOME=|set[ \t]+-\w+[ \t]+DSH_HOME[ \t]+)(".*?"|'.*?'|[^\s;#]+)/gm,
  )
  return [...settings].map(([, value = '']) =>
    homeFrom(value.replace(/^["']|["']$/g, '').replace(/^\$(HOME\b|\{HOME\})/, '~'), userHome, userHome),
  )
}

const childrenOf = (folder: string, wanted = /./): string[] =>
  entriesOf(folder).flatMap((entry) => (!entry.isFile() && wanted.test(entry.name) ? join(folder, entry.name) : []))

/** Community desktop apps keep a home in, or one level inside, a folder named after DSH. */
const searchedHomes = (userHome: string): string[] =>
  APP_FOLDERS.flatMap((folder) => childrenOf(join(userHome, folder), /dsh|deepseek/i))
    .filter((folder) => !/repair.workbench/i.test(folder))
    .flatMap((folder) => [folder, ...childrenOf(folder).slice(0, MAX_CHILDREN)])

const countSessions = (root: string): number => childrenOf(root).flatMap((project) => childrenOf(project)).length

/** Every home that has sessions, likeliest first. A further root of a home's profile comes as its own entry. */
export async function findHomes(): Promise<DshHome[]> {
  const userHome = homedir()
  const { DSH_HOME: chosen } = process.env
  const candidates: Record<DshHome['foundBy'], string[]> = {
    environment: chosen?.trim() ? [homeFrom(chosen, userHome)] : [],
    default: [homeFrom(undefined, userHome)],
    process: (await dshProcesses()).flatMap(({ home }) => home ?? []),
    profile: SHELL_FILES.flatMap((name) =>
      homesInShellFile(orNothing(() => readText(join(userHome, name))) ?? '', userHome),
    ),
    search: searchedHomes(userHome),
  }
  const byRoot = new Map<string, DshHome>()
  for (const [foundBy, homes] of Object.entries(candidates) as [DshHome['foundBy'], string[]][]) {
    for (const home of homes) {
      for (const [index, root] of rootsInUse(home).entries()) {
        if (byRoot.has(realPath(root))) continue
        const found = index === 0 ? { path: home, foundBy } : { path: root, foundBy: 'profile' as const }
        byRoot.set(realPath(root), { ...found, sessions: countSessions(root) })
      }
    }
  }
  return [...byRoot.values()]
}
