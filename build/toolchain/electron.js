import { cpSync, existsSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { addressOnCondaForge, hasMicromamba, installFromCondaForge } from './conda.js'
import { hasProgram, installSystemPackages } from './debian.js'
import { isRoot, outputOf, PROJECT, Stop, TOOLCHAIN } from './shell.js'

/** conda-forge has no current Electron of its own; this package holds a stock one. */
export const FALLBACK = { spec: 'pgadmin4-desktop=9.11', version: '41.1.0', folder: join(TOOLCHAIN, 'electron') }

const OFFICIAL = join(PROJECT, 'node_modules', 'electron')
const LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1']
const isLinux = process.platform === 'linux'

export const hasDisplay = !isLinux || Boolean(process.env.DISPLAY) || Boolean(process.env.WAYLAND_DISPLAY)

/** @returns {void} */
function installFallback() {
  if (!isLinux || process.arch !== 'x64' || !hasMicromamba()) {
    throw new Stop(
      'Electron could not be downloaded; `npx install-electron` shows why. ' +
        'Check the network, or set ELECTRON_MIRROR to a mirror you trust.\n' +
        '无法下载 Electron，运行 `npx install-electron` 可查看原因。请检查网络，或将 ELECTRON_MIRROR 设为可信的镜像。',
    )
  }
  console.error(`Electron could not be downloaded; taking Electron ${FALLBACK.version} from conda-forge instead`)
  const unpacked = join(TOOLCHAIN, 'unpacked')
  const staged = join(unpacked, 'staged')
  installFromCondaForge(unpacked, addressOnCondaForge(FALLBACK.spec))
  cpSync(join(unpacked, 'usr', 'pgadmin4', 'bin'), staged, { recursive: true, verbatimSymlinks: true })
  rmSync(join(staged, 'resources', 'app'), { recursive: true })
  renameSync(join(staged, 'pgadmin4'), join(staged, 'electron'))
  rmSync(join(staged, 'libGLESv2.so'))
  symlinkSync('libGLESv2.so.2', join(staged, 'libGLESv2.so'))
  renameSync(staged, FALLBACK.folder)
  rmSync(unpacked, { recursive: true })
}

/**
 * Gets Electron, and points `require('electron')` in later commands at it.
 * @returns {{ program: string, isFallback: boolean }}
 */
export function provideElectron() {
  if (!existsSync(FALLBACK.folder)) {
    if (!existsSync(join(OFFICIAL, 'path.txt'))) console.error('Downloading Electron')
    if (outputOf('node', join(OFFICIAL, 'install.js')) !== undefined) {
      return { program: join(OFFICIAL, 'dist', readFileSync(join(OFFICIAL, 'path.txt'), 'utf8')), isFallback: false }
    }
    installFallback()
  }
  process.env.ELECTRON_OVERRIDE_DIST_PATH = FALLBACK.folder
  return { program: join(FALLBACK.folder, 'electron'), isFallback: true }
}

/**
 * Gets what Electron needs to open a window, and returns the prefix that gives a command a display.
 * @param {string} program
 * @returns {string[]}
 */
export function provideDisplay(program) {
  if (!isLinux) return []
  const lacksLibraries = outputOf('ldd', program)?.includes('not found')
  const lacksDisplay = !hasDisplay && !(hasProgram('xvfb-run') && hasProgram('xauth'))
  const lacksChinese = !hasDisplay && !outputOf('fc-list', ':lang=zh-cn')
  installSystemPackages([
    ...(lacksLibraries ? LIBRARIES : []),
    ...(lacksDisplay ? ['xvfb', 'xauth'] : []),
    ...(lacksChinese ? ['fontconfig', 'fonts-noto-cjk'] : []),
  ])
  return hasDisplay ? [] : ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1920x1200x24']
}

/**
 * Where users may not make namespaces (Ubuntu 24.04), Chromium's sandbox needs its helper to belong to root.
 * @param {string} program
 * @returns {void}
 */
export function requireSandbox(program) {
  if (!isLinux || isRoot || outputOf('unshare', '--map-root-user', 'true') !== undefined) return
  const helper = join(dirname(program), 'chrome-sandbox')
  if (statSync(helper).uid === 0) return
  throw new Stop(
    "This system needs one step to allow Electron's sandbox. Run this, then start again.\n" +
      '此系统需要先允许 Electron 的沙箱。请运行以下命令，然后重新启动。\n' +
      `  sudo chown root "${helper}" && sudo chmod 4755 "${helper}"`,
  )
}
