// The script behind every npm command. It gets what the task needs first, and runs on Node 20 with nothing installed.
import { join } from 'node:path'
import { hasProgram, installSystemPackages } from './toolchain/debian.js'
import { FALLBACK, hasDisplay, provideDisplay, provideElectron, requireSandbox } from './toolchain/electron.js'
import { provideNodeAndPackages } from './toolchain/node.js'
import { isRoot, outputOf, run, statusOf, Stop } from './toolchain/shell.js'

const MAIN = join(process.env.OUT_DIR ?? 'out', 'main')
/** TypeScript 7. ESLint and vue-tsc need the API of 6, which brings a `tsc` of its own. */
const COMPILER = join('node_modules', '@typescript', 'native', 'bin', 'tsc')

/** @typedef {(args: string[]) => void} Task */

/** @returns {void} */
function build() {
  run('electron-vite', 'build', '--logLevel', 'warn')
}

/** @returns {void} */
function lint() {
  run('prettier', '--check', '--log-level', 'warn', '.')
  run('eslint', '--max-warnings', '0', '.')
}

/** @returns {void} */
function typecheck() {
  run('node', COMPILER, '-p', 'tsconfig.node.json')
  run('node', COMPILER, '-p', 'bench')
  run('vue-tsc', '-p', 'tsconfig.web.json')
}

/** @type {Task} */
function withWindow(command) {
  run(...provideDisplay(provideElectron().program), ...command)
}

/** @returns {void} */
function printDemoDiagnosis() {
  console.error('There is no display, so this is the command line on the demo store.\n')
  run('node', join(MAIN, 'cli.js'), 'demo')
}

/** @type {Task} */
function openApp(args) {
  const { program, isFallback } = provideElectron()
  provideDisplay(program)
  requireSandbox(program)
  // Editors built on Electron leave this set in their terminals.
  delete process.env.ELECTRON_RUN_AS_NODE
  const flags = [...(isFallback ? ['--disable-gpu'] : []), ...(isRoot ? ['--no-sandbox'] : [])]
  run('electron', join(MAIN, 'index.js'), ...flags, ...args)
}

/** @type {Task} */
function packageApp(args) {
  const options = ['--config', 'build/electron-builder.ts', '--publish', 'never']
  if (provideElectron().isFallback) {
    // A machine that cannot download Electron cannot download the builder's 7-Zip either.
    if (!hasProgram('7za')) installSystemPackages(['p7zip-full'])
    process.env.ELECTRON_BUILDER_7ZIP_PATH = outputOf('sh', '-c', 'command -v 7za')?.trim()
    options.push(`-c.electronDist=${FALLBACK.folder}`, `-c.electronVersion=${FALLBACK.version}`)
  }
  build()
  run('electron-builder', ...options, ...(args.length > 0 ? args : ['--dir']))
}

/** @type {Record<string, Task>} */
const tasks = {
  build,
  lint,
  typecheck,
  start(args) {
    build()
    if (hasDisplay) openApp(args)
    else printDemoDiagnosis()
  },
  test() {
    lint()
    typecheck()
    build()
    run('vitest', 'run')
    withWindow(['playwright', 'test'])
  },
  e2e(args) {
    build()
    withWindow(['playwright', 'test', ...args])
  },
  screenshots() {
    build()
    withWindow(['node', 'e2e/screenshots.ts'])
  },
  bench(args) {
    build()
    withWindow(['node', 'bench/main.ts', ...args])
  },
  package: packageApp,
  'check-install'() {
    if (process.platform !== 'linux') throw new Stop('The install checks unpack the Linux package, so they need Linux.')
    // The default level takes minutes, and this archive is only unpacked again.
    process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL = '1'
    packageApp(['--linux', 'tar.gz'])
    withWindow(['node', 'build/check-install.ts'])
  },
  'with-node': (command) => {
    process.exitCode = statusOf(...command)
  },
  'with-window': withWindow,
}

try {
  const [name = '', ...args] = process.argv.slice(2)
  const task = tasks[name]
  if (!task) throw new Stop(`Usage: node build/run.js ${Object.keys(tasks).join(' | ')}`)
  provideNodeAndPackages()
  task(args)
} catch (error) {
  if (!(error instanceof Stop)) throw error
  console.error(`\n${error.message}`)
  process.exitCode = 1
}
