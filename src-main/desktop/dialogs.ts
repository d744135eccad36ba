import { app, dialog, type BrowserWindow, type OpenDialogOptions } from 'electron'
import { join } from 'node:path'
import type { DesktopTexts } from './texts.ts'

type Picked = 'folder' | 'file' | 'referee' | 'project' | 'edited'

/** The native dialogs. Each answers null when cancelled. */
export interface Dialogs {
  pick(kind: Picked): Promise<string | null>
  askWhereToSave(suggestedName: string): Promise<string | null>
}

function openOptions(texts: DesktopTexts): Record<Picked, OpenDialogOptions> {
  return {
    // DSH's home is a hidden folder.
    folder: { title: texts.pickFolder, properties: ['openDirectory', 'showHiddenFiles'] },
    file: {
      title: texts.pickFile,
      properties: ['openFile', 'showHiddenFiles'],
      filters: [
        { name: texts.logs, extensions: ['zstd', 'jsonl'] },
        { name: texts.allFiles, extensions: ['*'] },
      ],
    },
    project: { title: texts.pickProject, properties: ['openDirectory', 'createDirectory'] },
    edited: { title: texts.pickEdited, properties: ['openFile'] },
    referee: { title: texts.pickReferee, properties: ['openDirectory', 'showHiddenFiles', 'treatPackageAsDirectory'] },
  }
}

export const createDialogs = (parent: BrowserWindow, texts: () => DesktopTexts): Dialogs => ({
  async pick(kind): Promise<string | null> {
    const { filePaths } = await dialog.showOpenDialog(parent, openOptions(texts())[kind])
    return filePaths[0] ?? null
  },
  async askWhereToSave(suggestedName): Promise<string | null> {
    const { canceled, filePath } = await dialog.showSaveDialog(parent, {
      defaultPath: join(app.getPath('documents'), suggestedName),
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    })
    return canceled ? null : filePath
  },
})
