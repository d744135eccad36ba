import { ipcMain, type BrowserWindow, type IpcMainInvokeEvent } from 'electron'
import { z } from 'zod'
import { routes, type Events, type Reply, type RouteName, type Routes } from '#shared/contract/index.ts'
import type { Handlers } from '#shared/contract/route.ts'
import { toFailure, WorkbenchError } from '#shared/failures/index.ts'
import { isOwnUrl } from './page.ts'

const isOwnPage = ({ sender, senderFrame }: IpcMainInvokeEvent): boolean =>
  senderFrame === sender.mainFrame && isOwnUrl(senderFrame.url)

/** The one place where calls from a window are admitted, validated and answered. */
export function serveRoutes(handlers: Handlers<Routes>): void {
  for (const name of Object.keys(routes) as RouteName[]) {
    ipcMain.handle(`route:${name}`, async (event, input: unknown): Promise<Reply<unknown>> => {
      try {
        if (!isOwnPage(event)) throw new WorkbenchError('bad-request', { cause: event.sender.getURL() })
        const parsed = routes[name].input.safeParse(input)
        if (!parsed.success) throw new WorkbenchError('bad-request', { cause: z.prettifyError(parsed.error) })
        return { ok: true, value: await handlers[name](parsed.data as never) }
      } catch (error) {
        return { ok: false, failure: toFailure(error) }
      }
    })
  }
}

export function send<Name extends keyof Events>(window: BrowserWindow, name: Name, payload: Events[Name]): void {
  if (!window.isDestroyed()) window.webContents.send(`event:${name}`, payload)
}
