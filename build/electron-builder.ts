import { Arch, type AfterPackContext, type Configuration } from 'electron-builder'
import { existsSync } from 'node:fs'

const NAME = 'DSH Repair Workbench'
const LINUX_NAME = 'dsh-repair-workbench'
const BUILT = process.env.OUT_DIR ?? 'out'

/** npm installs koffi's binary for this machine alone, and an app without it could not take DSH's lock. */
function requireNativeLock({ electronPlatformName, arch }: AfterPackContext): void {
  const target = `${electronPlatformName}-${Arch[arch]}`
  if (!existsSync(`node_modules/@koromix/koffi-${target}`)) throw new Error(`Build the ${target} app on ${target}.`)
}

export default {
  appId: 'app.dsh-repair-workbench',
  // It names the folder under /opt, and Chromium's sandbox helper cannot start from a path with a space.
  productName: process.platform === 'linux' ? LINUX_NAME : NAME,
  artifactName: '${name}-${version}-${os}-${arch}.${ext}',
  copyright: `Copyright © ${NAME} contributors`,
  icon: 'build/icon.png',
  files: [{ from: BUILT, to: 'out' }, 'package.json', '!node_modules/koffi/{doc,lib,vendor}'],
  extraResources: [
    { from: 'LICENSE', to: 'licenses/LICENSE' },
    { from: 'THIRD-PARTY-NOTICES.md', to: 'licenses/THIRD-PARTY-NOTICES.md' },
    { from: 'node_modules/koffi/LICENSE.txt', to: 'licenses/koffi.txt' },
    { from: 'node_modules/yaml/LICENSE', to: 'licenses/yaml.txt' },
    { from: BUILT, to: 'licenses', filter: '*/THIRD-PARTY-NOTICES.md' },
  ],
  asarUnpack: 'node_modules/@koromix/**',
  npmRebuild: false,
  electronLanguages: ['en', 'en-US', 'zh-CN', 'zh_CN'],
  publish: null,
  beforePack: requireNativeLock,
  electronFuses: {
    // The command, the MCP server and the referee all run on the app's own Node.
    runAsNode: true,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
    // The app has no cookies, and encrypting them would make macOS ask for the keychain.
    enableCookieEncryption: false,
  },

  win: {
    target: ['nsis', 'portable'],
    extraFiles: { from: 'build/launchers/windows.cmd', to: 'dsh-workbench.cmd' },
  },
  nsis: {
    artifactName: '${name}-${version}-win-${arch}-setup.${ext}',
    oneClick: true,
    installerLanguages: ['en_US', 'zh_CN'],
    // Backups may be the only copy of a conversation as it was.
    deleteAppDataOnUninstall: false,
  },
  portable: { artifactName: '${name}-${version}-win-${arch}-portable.${ext}' },

  mac: {
    target: 'dmg',
    category: 'public.app-category.developer-tools',
    // Apple silicon runs nothing unsigned; this signature needs no certificate.
    identity: '-',
    hardenedRuntime: false,
    extraResources: [
      { from: 'build/launchers/macos.sh', to: 'dsh-workbench' },
      // Electron keeps these outside its .app, where a dmg would leave them behind.
      { from: 'node_modules/electron/dist/LICENSE', to: 'licenses/LICENSE.electron.txt' },
      { from: 'node_modules/electron/dist/LICENSES.chromium.html', to: 'licenses/LICENSES.chromium.html' },
    ],
    extendInfo: {
      // Accepts a drop on the icon without offering to open every folder.
      CFBundleDocumentTypes: [
        {
          CFBundleTypeName: 'DSH sessions',
          CFBundleTypeRole: 'Viewer',
          LSHandlerRank: 'None',
          LSItemContentTypes: ['public.folder', 'public.data'],
        },
      ],
    },
  },

  linux: {
    target: ['AppImage', 'deb', 'tar.gz'],
    executableName: LINUX_NAME,
    category: 'Utility',
    maintainer: `${NAME} contributors`,
    desktop: { entry: { Name: NAME, 'Name[zh_CN]': 'DSH 修复工作台' } },
    extraFiles: { from: 'build/launchers/linux.sh', to: 'dsh-workbench' },
  },
} satisfies Configuration
