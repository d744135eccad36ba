import { contextBridge, ipcRenderer, webUtils, type IpcRendererEvent } from 'electron'
import type { Bridge, Events } from '#shared/contract/index.ts'

const bridge: Bridge = {
  invoke: async (name, input) => new Set([await ipcRenderer.invoke(`route:${name}`, input)]),
  on(name, listener) {
    // The event stays here: it would hand the page all of ipcRenderer.
    const relay = (_event: IpcRendererEvent, payload: Events[typeof name]): void => listener(new Set([payload]))
    ipcRenderer.on(`event:${name}`, relay)
    return (): void => void ipcRenderer.off(`event:${name}`, relay)
  },
  pathOf: (file) => webUtils.getPathForFile(file),
}

contextBridge.exposeInMainWorld('workbench', bridge)
