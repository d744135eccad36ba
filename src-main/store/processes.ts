import { execFile } from 'node:child_process'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { asObject, isText } from '#shared/json.ts'
import { entriesOf, orNothing, readJson, readText, realPath, samePlace } from './files.ts'
import { homeFrom } from './home-path.ts'

const FRESH_MS = 1000
/** Where listing processes is slow, it may take at most a twentieth of the time. */
const FRESH_PER_SCAN = 20

export interface DshProcess {
  /** Undefined where the system does not show another process's environment. */
  home?: string
  version?: string
}

const DESKTOP_APP = /DeepSeek Harness(\.exe|\.app\/Contents\/MacOS\/)/
const NODE = /^(?:"?(?:.*?[\\/])?(?:node|nodejs|bun)(?:\.exe)?"?\s+)(?:-\S+\s+)*"?/i
const DSH_SCRIPT = /^(?:(?! [-/]).)*?(?:[\\/]@deepseek-ai[\\/]dsh[\\/]lib[\\/]bin\.js|[\\/]\.?bin[\\/]dsh)(?=["\s]|$)/

/** Recognises DSH by its command line; `script` is the entry of a command-line DSH. */
export function recognise(command: string): { script?: string } | undefined {
  // Crash reporters outlive the app, and the referee runs the app's executable as plain Node.
  if (DESKTOP_APP.test(command)) return /--type=|crashpad|referee\.worker/.test(command) ? undefined : {}
  const script = NODE.test(command) ? DSH_SCRIPT.exec(command.replace(NODE, ''))?.[0] : undefined
  return script === undefined ? undefined : { script }
}

/** `ps -E` puts the environment after the command, with nothing to show where a value ends but the next name. */
export const homeInPsLine = (line: string): string | undefined => / DSH_HOME=(.*?)(?= \w+=|$)/.exec(line.trimEnd())?.[1]

export const takesNoLock = (version: string | undefined): boolean => /^0\.(0\.|1\.[012]\b)/.test(version ?? '')

function describe(command: string, home: () => string | undefined): DshProcess[] {
  const found = recognise(command)
  if (!found) return []
  const manifest = found.script && join(dirname(realPath(found.script)), '..', 'package.json')
  const { version } = asObject(manifest && readJson(manifest))
  return [{ home: home(), version: isText(version) ? version : undefined }]
}

function onLinux(): DshProcess[] {
  const read = (pid: string, name: string): string[] | undefined =>
    orNothing(() => readText(`/proc/${pid}/${name}`).split('\0'))
  const homeOf = (pid: string): string | undefined => {
    const environment = read(pid, 'environ')
    const value = (name: string): string | undefined =>
      environment?.find((line) => line.startsWith(`${name}=`))?.slice(name.length + 1)
    return environment && homeFrom(value('DSH_HOME'), value('HOME') ?? homedir(), `/proc/${pid}/cwd`)
  }
  return entriesOf('/proc')
    .filter(({ name }) => /^\d+$/.test(name))
    .flatMap(({ name }) => describe(read(name, 'cmdline')?.join(' ') ?? '', () => homeOf(name)))
}

async function linesOf(program: string, ...args: string[]): Promise<string[]> {
  // Windows looks for a program in the current folder first, and that may be a folder someone sent.
  const options = { cwd: process.env.SystemRoot, windowsHide: true, timeout: 20_000, maxBuffer: 2 ** 26 }
  return (await promisify(execFile)(program, args, options)).stdout.split(/\r?\n/)
}

async function onMac(): Promise<DshProcess[]> {
  const lines = await linesOf('/bin/ps', '-xww', '-o', 'pid=,command=')
  const found = lines.map(async (line) => {
    const [, pid = '', command = ''] = /^\s*(\d+) (.*)/.exec(line) ?? []
    if (!recognise(command)) return []
    const [withEnvironment = ''] = await linesOf('/bin/ps', '-Eww', '-o', 'command=', '-p', pid).catch(() => [])
    return describe(command, () => homeFrom(homeInPsLine(withEnvironment), homedir()))
  })
  return (await Promise.all(found)).flat()
}

async function onWindows(): Promise<DshProcess[]> {
  const filter = "Name='node.exe' OR Name='bun.exe' OR Name='DeepSeek Harness.exe'"
  const script = `[Console]::OutputEncoding=[Text.Encoding]::UTF8; (Get-CimInstance Win32_Process -Filter "${filter}").CommandLine`
  const lines = await linesOf('powershell.exe', '-NoProfile', '-NonInteractive', '-Command', script)
  return lines.flatMap((command) => describe(command, () => undefined))
}

let latest: { found: Promise<DshProcess[]>; until: number } | undefined

export function dshProcesses(): Promise<DshProcess[]> {
  const started = Date.now()
  if (latest && started < latest.until) return latest.found
  const scan = process.platform === 'win32' ? onWindows : process.platform === 'darwin' ? onMac : onLinux
  // Where processes cannot be listed, the lock and the last check still guard the logs.
  const current = { found: Promise.resolve(scan()).catch(() => []), until: Infinity }
  latest = current
  return current.found.finally(() => {
    current.until = Date.now() + Math.max(FRESH_MS, FRESH_PER_SCAN * (Date.now() - started))
  })
}

/** Every running DSH that uses this home, or may. */
export const runningIn = async (home: string): Promise<DshProcess[]> =>
  (await dshProcesses()).filter((running) => !running.home || samePlace(running.home, home))
