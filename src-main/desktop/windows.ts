import { app, BrowserWindow, nativeTheme, screen, type BrowserWindowConstructorOptions } from 'electron'
import { join } from 'node:path'
import type { Events } from '#shared/contract/index.ts'
// The 512-pixel icon of the packages would add a twentieth to the start.
import icon from '../../build/window-icon.png?asset'
import { send } from './ipc.ts'
import { PAGE_URL } from './page.ts'
import { fitInto } from './placement.ts'
import type { Bounds, Preferences } from './preferences.ts'

const MAIN_SIZE = { width: 1280, height: 800 }
const CARD_SIZE = { width: 300, height: 132 }
const CARD_MARGIN = 24
const isMac = process.platform === 'darwin'

const onScreen = (bounds: Bounds): Bounds => fitInto(screen.getDisplayMatching(bounds).workArea, bounds)

function openWindow(url: string, options: BrowserWindowConstructorOptions): BrowserWindow {
  const window = new BrowserWindow({
    ...options,
    icon,
    title: app.name,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14161b' : '#f5f6f8',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
      webgl: false,
    },
  })
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.reload()
  })
  void window.loadURL(url)
  return window
}

/** The main window and the health card. The app ends when neither is left, except on macOS. */
export class Windows {
  readonly main: BrowserWindow
  readonly #preferences: Preferences
  #card: BrowserWindow | undefined
  #quitting = false
  #mainDismissed = false

  constructor(preferences: Preferences) {
    const { windowBounds, maximized } = preferences.values
    const area = screen.getPrimaryDisplay().workArea
    const centred = {
      x: area.x + Math.round((area.width - MAIN_SIZE.width) / 2),
      y: area.y + Math.round((area.height - MAIN_SIZE.height) / 2),
      ...MAIN_SIZE,
    }
    this.#preferences = preferences
    this.main = openWindow(PAGE_URL, { ...onScreen(windowBounds ?? centred), minWidth: 900, minHeight: 600 })
    if (maximized) this.main.maximize()

    app.on('before-quit', () => (this.#quitting = true))
    this.main.on('close', (event) => {
      preferences.update({ windowBounds: this.main.getNormalBounds(), maximized: this.main.isMaximized() })
      if (this.#quitting || !(isMac || this.#card)) return
      // The card and the Dock bring the window back as it was left.
      event.preventDefault()
      this.#mainDismissed = true
      this.main.hide()
    })
  }

  showMain(): void {
    if (this.main.isDestroyed()) return
    this.#mainDismissed = false
    if (this.main.isMinimized()) this.main.restore()
    this.main.show()
  }

  /** Brings the main window up to act on an event. */
  tellMain<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
    this.showMain()
    send(this.main, name, payload)
  }

  tellAll<Name extends keyof Events>(name: Name, payload: Events[Name]): void {
    send(this.main, name, payload)
    if (this.#card) send(this.#card, name, payload)
  }

  showCard(visible: boolean): void {
    if (visible) this.#card ??= this.#openCard()
    else this.#card?.close()
  }

  #openCard(): BrowserWindow {
    const area = screen.getDisplayMatching(this.main.getBounds()).workArea
    const corner = { x: area.x + area.width - CARD_SIZE.width - CARD_MARGIN, y: area.y + CARD_MARGIN }
    const card = openWindow(`${PAGE_URL}#card`, {
      ...onScreen({ ...(this.#preferences.values.cardBounds ?? corner), ...CARD_SIZE }),
      frame: false,
      alwaysOnTop: true,
      resizable: false,
      minimizable: false,
      maximizable: false,
      fullscreenable: false,
    })
    card.on('close', () => {
      this.#card = undefined
      this.#preferences.update({ cardBounds: card.getBounds() })
    })
    card.on('closed', () => {
      if (this.#mainDismissed && !isMac) app.quit()
    })
    return card
  }
}
