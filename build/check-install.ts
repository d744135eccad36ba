// Installs the product outside the checkout in each way that a user can, and uses it there.
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses'
import { chromium } from '@playwright/test'
import assert from 'node:assert/strict'
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { pathToFileURL } from 'node:url'
import type { Session } from '#shared/sessions.ts'
import manifest from '../package.json' with { type: 'json' }
import type { VerifiedSession } from '../src-main/referee/opinion.ts'
import { assembleInstall } from '../src-main/referee/testing.ts'
import { PROJECT, run } from './toolchain/shell.js'

const { name, version } = manifest
const scratch = mkdtempSync(join(tmpdir(), 'install 检查-'))

function makeFolder(label: string): string {
  const folder = join(scratch, label)
  mkdirSync(folder)
  return folder
}

const referee = assembleInstall(makeFolder('dsh'))

const environment = (folder: string): NodeJS.ProcessEnv => ({
  ...process.env,
  ELECTRON_OVERRIDE_DIST_PATH: undefined,
  DSH_HOME: join(folder, '.dsh'),
  DSH_WORKBENCH_DATA: join(folder, 'data'),
})

/** Writes the demo, repairs it and undoes the repair, which takes the workers, the wasm, the lock and the referee. */
function useCommand(program: string, folder: string): string {
  function command(expectedStatus: number[], ...args: string[]): string {
    const options = ['--root', join(folder, 'demo', 'sessions'), '--referee', referee, '--json']
    const result = spawnSync(program, [...args, ...options], {
      cwd: folder,
      env: environment(folder),
      encoding: 'utf8',
    })
    assert.ok(
      expectedStatus.includes(result.status ?? -1),
      `${args.join(' ')} exited ${result.status}: ${result.stderr}`,
    )
    return result.stdout
  }
  function repairable(): Session[] {
    const { sessions } = JSON.parse(command([0, 1], 'diagnose')) as { sessions: Session[] }
    return sessions.filter(({ verdict }) => verdict === 'repairable')
  }

  command([0], 'demo')
  const broken = new Map(repairable().map(({ path }) => [path, readFileSync(path)]))
  assert.ok(broken.size > 0, 'The demo holds nothing to repair.')
  const verified = JSON.parse(command([1], 'verify')) as { sessions: VerifiedSession[] }
  assert.ok(
    verified.sessions.some(({ judge }) => judge.by === 'referee'),
    'The referee gave no verdict.',
  )
  command([0, 1], 'repair', '--all', '--apply', '--include-medium-risk', '--include-high-risk')
  assert.deepEqual(repairable(), [])
  command([0, 1], 'rollback', '--all')
  for (const [path, bytes] of broken) assert.ok(readFileSync(path).equals(bytes), `${path} was not restored.`)
  return `${broken.size} demo sessions diagnosed, repaired and restored`
}

function installWithNpm(label: string, source: string): void {
  const folder = makeFolder(label)
  execFileSync('npm', ['install', '--loglevel', 'error', '--prefix', folder, source], { cwd: folder })
  assert.ok(!existsSync(join(folder, 'node_modules', 'electron')), 'The command must not bring Electron along.')
  console.log(`ok  ${label}: ${useCommand(join(folder, 'node_modules', '.bin', 'dsh-workbench'), folder)}`)
}

/** The wizard test needs one fuse changed, so this starts the app exactly as it ships. */
async function openUnchangedApp(program: string, folder: string): Promise<void> {
  const flags = [
    '--remote-debugging-port=0',
    '--no-sandbox',
    '--disable-gpu',
    `--user-data-dir=${join(folder, 'profile')}`,
  ]
  const app = spawn(program, [...flags, 'demo'], { cwd: folder, env: environment(folder), timeout: 120_000 })
  const exited = once(app, 'exit')
  try {
    for await (const line of createInterface({ input: app.stderr })) {
      const address = /ws:\S+/.exec(line)?.[0]
      if (!address) continue
      const context = (await chromium.connectOverCDP(address)).contexts()[0]!
      const page = context.pages()[0] ?? (await context.waitForEvent('page'))
      await page.getByRole('gridcell').first().waitFor()
      return
    }
    assert.fail('The packaged app ended without a window.')
  } finally {
    app.kill()
    await exited
  }
}

async function installFromArchive(): Promise<void> {
  const folder = makeFolder('tar.gz')
  const app = makeFolder('app')
  run('tar', '-xzf', `dist/${name}-${version}-linux-${process.arch}.tar.gz`, '-C', app, '--strip-components=1')
  const program = join(app, name)

  const fuses = await getCurrentFuseWire(program)
  const isOn = (fuse: FuseV1Options): boolean => String.fromCharCode(fuses[fuse]!) === '1'
  assert.ok(isOn(FuseV1Options.OnlyLoadAppFromAsar) && !isOn(FuseV1Options.EnableNodeCliInspectArguments))

  symlinkSync(join(app, 'dsh-workbench'), join(folder, 'linked-command'))
  const used = useCommand(join(folder, 'linked-command'), folder)
  await openUnchangedApp(program, folder)
  process.env.PACKAGED_APP = program
  run('playwright', 'test', 'e2e/wizard.spec.ts')
  console.log(`ok  tar.gz: fuses set; ${used}; the window opens; the wizard test passes`)
}

try {
  run('npm', 'pack', '--loglevel', 'error', '--pack-destination', scratch)
  installWithNpm('npm pack', join(scratch, `${name}-${version}.tgz`))
  installWithNpm('git URL', `git+${pathToFileURL(PROJECT).href}`)
  await installFromArchive()
} finally {
  rmSync(scratch, { recursive: true, force: true })
}
