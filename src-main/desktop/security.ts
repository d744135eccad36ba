import { app, protocol, session } from 'electron'
import { join } from 'node:path'
import { isOwnUrl, SCHEME, servePage } from './page.ts'

/** What Electron accepts only before it is ready. */
export function confineBeforeReady(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ])
  // These cover Chromium's own requests, which the session's filter never sees.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND')
  app.commandLine.appendSwitch('no-proxy-server')

  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => {
      const isReload = event.url === contents.getURL()
      if (!isReload) event.preventDefault()
    })
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp')
  })
}

/** Leaves the window its own files and nothing more: no network, no permission, no download. */
export function confineSession(): void {
  const { defaultSession } = session
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- `handle` loads Node's whole HTTP client, a tenth of the start
  protocol.registerBufferProtocol(SCHEME, ({ url }, answer) => {
    void servePage(join(import.meta.dirname, '../renderer'), url).then(answer)
  })
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isOwnUrl(url) }))
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
  defaultSession.setPermissionCheckHandler(() => false)
  defaultSession.on('will-download', (event) => event.preventDefault())
  // Chromium fetches a dictionary for each language in this list.
  defaultSession.setSpellCheckerLanguages([])
  defaultSession.setSpellCheckerEnabled(false)
}
