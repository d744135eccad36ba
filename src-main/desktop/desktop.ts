import { app, dialog, Menu, nativeTheme } from 'electron'
import { join } from 'node:path'
import { settingsSchema, type Settings } from '#shared/contract/desktop.ts'
import type { Events } from '#shared/contract/index.ts'
import { describeFailure, toFailure } from '#shared/failures/index.ts'
import { languageOf, type Language } from '#shared/language.ts'
import { version } from '../../package.json'
import type { Emit } from '../service/host.ts'
import { createWorkbench } from '../workbench.ts'
import { putWorkersBehindWindow } from '../worker/priority.ts'
import { pathArgument } from './arguments.ts'
import { createDialogs } from './dialogs.ts'
import { desktopHandlers } from './handlers.ts'
import { serveRoutes } from './ipc.ts'
import { applicationMenu, editMenu, type MenuActions } from './menu.ts'
import { Preferences } from './preferences.ts'
import { confineSession } from './security.ts'
import { desktopTexts, type DesktopTexts } from './texts.ts'
import { toolHandlers } from './tool-handlers.ts'
import { Windows } from './windows.ts'

const pathIn = (argv: string[], workingFolder: string): string | undefined =>
  pathArgument(argv, process.defaultApp ? 2 : 1, workingFolder)

const systemLocale = (): string => app.getPreferredSystemLanguages()[0] ?? app.getLocale()

const refereeOf = ({ useReferee, refereePath }: Settings): false | { path?: string } =>
  useReferee && { path: refereePath ?? undefined }

/** Joins the workbench, the windows, the menu and the settings, and keeps them in step. */
export function startDesktop(): void {
  const preferences = new Preferences(join(app.getPath('userData'), 'settings.json'))
  const settings = (): Settings => settingsSchema.parse(preferences.values)
  const language = (): Language => {
    const chosen = preferences.values.language
    return chosen === 'system' ? languageOf(systemLocale()) : chosen
  }
  const texts = (): DesktopTexts => desktopTexts[language()]

  // Until the page asks how to start, a path waits for it.
  let waitingPath = pathIn(process.argv, process.cwd())
  let openPath = (path: string | undefined): void => {
    waitingPath = path ?? waitingPath
  }
  app.on('second-instance', (_event, argv, workingFolder) => openPath(pathIn(argv, workingFolder)))
  app.on('open-file', (event, path) => {
    event.preventDefault()
    openPath(path)
  })
  // Spares Electron the building of its default menu.
  Menu.setApplicationMenu(null)

  putWorkersBehindWindow()
  // Nothing is emitted before the page has made a call.
  let emit: Emit | undefined
  const workbench = createWorkbench({ referee: refereeOf(settings()), emit: (name, payload) => emit?.(name, payload) })
  void workbench.anticipate(waitingPath)

  function open(): void {
    confineSession()
    nativeTheme.themeSource = preferences.values.theme
    const windows = new Windows(preferences)
    const dialogs = createDialogs(windows.main, texts)
    emit = (name, payload): void => windows.tellAll(name, payload as Events[typeof name])

    const actions: MenuActions = {
      command: (command) => windows.tellMain('menu', command),
      pick: (kind) => void dialogs.pick(kind).then((path) => openPath(path ?? undefined)),
      open: (path) => openPath(path),
      clearRecent: () => changeSettings({ recentPaths: [] }),
      showCard: () => windows.showCard(true),
    }

    function showMenu(): void {
      const state = {
        texts: texts(),
        recentPaths: preferences.values.recentPaths,
        isMac: process.platform === 'darwin',
      }
      Menu.setApplicationMenu(Menu.buildFromTemplate(applicationMenu(state, actions)))
    }

    function changeSettings(changes: Partial<Settings>): Settings {
      preferences.update(changes)
      if (changes.theme) nativeTheme.themeSource = changes.theme
      if (changes.language ?? changes.recentPaths) showMenu()
      if ('useReferee' in changes || 'refereePath' in changes) workbench.setReferee(refereeOf(settings()))
      windows.tellAll('settings', settings())
      return settings()
    }

    serveRoutes({
      ...workbench,
      ...toolHandlers(workbench, dialogs),
      ...desktopHandlers({ workbench, windows, dialogs, settings, changeSettings }),
      startup() {
        const path = waitingPath
        waitingPath = undefined
        openPath = (next): void => (next ? windows.tellMain('openPath', { path: next }) : windows.showMain())
        const { platform } = process
        return Promise.resolve({
          settings: settings(),
          systemLocale: systemLocale(),
          platform,
          version,
          openPath: path,
        })
      },
    })
    showMenu()
    app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: version, copyright: 'MIT' })
    windows.main.webContents.on('context-menu', (_event, { isEditable, selectionText }) => {
      if (isEditable || selectionText) Menu.buildFromTemplate(editMenu(texts(), isEditable)).popup()
    })
    app.on('activate', () => windows.showMain())
    // Lets a repair that is being published end before the process does.
    app.once('will-quit', (event) => {
      event.preventDefault()
      void workbench.close().finally(() => app.exit())
    })
  }

  app
    .whenReady()
    .then(open)
    .catch((error: unknown) => {
      dialog.showErrorBox(app.name, describeFailure(toFailure(error), language()))
      app.exit(2)
    })
}
