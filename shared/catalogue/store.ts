import type { CatalogueFamily } from './entry.ts'

const CHOICES = {
  en: {
    'keep-both': 'Keep both, as two sessions',
    'keep-current': 'Keep the current one; move the other to Backups',
    'keep-other': 'Keep the other one; move the current one to Backups',
  },
  'zh-CN': {
    'keep-both': '两份都保留，成为两个会话',
    'keep-current': '保留当前这份，另一份移入备份',
    'keep-other': '保留另一份，当前这份移入备份',
  },
}

export const store = {
  'path-identity-mismatch': {
    severity: 'error',
    dshSays: ['and cwd identify', 'workspaceController" is unavailable', 'does not match header id'],
    en: {
      title: 'The session is in the wrong folder',
      what: 'Its folder was moved, renamed or copied, and no longer matches the id and project in the log. Because of it DSH cannot list any session, and may not start.',
      repair: 'Moves the folder to where DSH expects it. The conversation is not changed.',
      detail: 'It belongs at {expected}',
    },
    'zh-CN': {
      title: '会话放错了文件夹',
      what: '它的文件夹被移动、改名或复制过，与日志里记录的 ID 和项目不再对应。DSH 会因此列不出任何会话，甚至无法启动。',
      repair: '把文件夹移回 DSH 要求的位置，对话内容不变。',
      detail: '正确位置是 {expected}',
    },
  },
  'duplicate-session-id': {
    severity: 'error',
    dshSays: ['duplicate JSONL session id', 'appears in multiple project directories'],
    en: {
      title: 'The session exists twice',
      what: 'Two folders hold a session with the same id, usually after a project or the data folder was copied. Because of it DSH cannot list any session.',
      repair:
        'Compares the two. A copy with nothing of its own moves to Backups; if both have messages of their own, both are kept as separate sessions.',
      detail: 'The other copy is {file}. Messages only in it: {onlyHere}; only in the current one: {onlyThere}.',
      choices: CHOICES.en,
    },
    'zh-CN': {
      title: '同一个会话存在两份',
      what: '两个文件夹里有 ID 相同的会话，通常是复制项目或数据目录造成的。DSH 会因此列不出任何会话。',
      repair: '先比较两份：没有独有内容的那份移入备份；如果各有独有的消息，就作为两个会话都保留。',
      detail: '另一份是 {file}。它独有 {onlyHere} 条消息，当前这份独有 {onlyThere} 条。',
      choices: CHOICES['zh-CN'],
    },
  },
  'root-layout-conflict': {
    severity: 'error',
    dshSays: [
      'but this backend is configured for compression',
      'uses the unsupported flat-file layout',
      'session generation filename identifies',
      'resolved JSONL source filename identifies',
    ],
    en: {
      title: 'A file has a name or place that DSH refuses',
      what: 'A decompressed copy was left in the store, a log lies directly in a project folder, or a log was renamed to another format version. One such file keeps DSH from listing any session.',
      repair:
        'A spare file moves to Backups. A session’s only log gets the right name, place and compression. Restart DSH afterwards: it remembers this error.',
      detail: 'The file is {file}',
      choices: CHOICES.en,
    },
    'zh-CN': {
      title: '有文件的名称或位置不被 DSH 接受',
      what: '会话目录里留下了解压后的副本、日志直接放在了项目文件夹下，或者日志被改成了别的格式版本的名字。只要有一个这样的文件，DSH 就列不出任何会话。',
      repair:
        '多余的文件移入备份；如果它是该会话唯一的日志，则改成正确的名称、位置和压缩方式。之后请重启 DSH，否则它会一直记着这个错误。',
      detail: '该文件是 {file}',
      choices: CHOICES['zh-CN'],
    },
  },
  'header-breaks-list': {
    severity: 'error',
    dshSays: [
      'session header uses retired policy baseline fields',
      'header id cannot name a storage path',
      'session persistence listing failed',
    ],
    en: {
      title: 'One session’s header breaks the whole list',
      what: 'The first line of one log has an empty id, or settings that only very early builds wrote. DSH then lists no session at all, and may not say which file is to blame.',
      repair: 'Repair that session; the list then works again.',
      detail: 'The log is {file}',
    },
    'zh-CN': {
      title: '一个会话头导致整个列表失败',
      what: '某份日志的第一行里 ID 为空，或带有只有极早期版本才写入的设置。DSH 会因此列不出任何会话，而且不一定指出是哪个文件。',
      repair: '修复该会话后，列表即可恢复。',
      detail: '该日志是 {file}',
    },
  },
  'store-unreadable': {
    severity: 'error',
    dshSays: ['EACCES', 'EISDIR'],
    en: {
      title: 'A file or folder in the store cannot be read',
      what: 'DSH lists no session while it cannot read one folder or log. This often follows running DSH once as administrator or with sudo.',
      repair:
        'Give your user account access to it. If a folder bears the name of a log, move that folder out of the store.',
      detail: '{file} ({cause})',
    },
    'zh-CN': {
      title: '会话目录中有文件或文件夹无法读取',
      what: '只要有一个文件夹或日志读不了，DSH 就列不出任何会话。这常见于曾经用管理员身份或 sudo 运行过 DSH。',
      repair: '请为你的账户授予访问权限。如果是某个文件夹用了日志的文件名，请把它移出会话目录。',
      detail: '{file}（{cause}）',
    },
  },
  'stale-higher-generation': {
    severity: 'error',
    dshSays: [],
    en: {
      title: 'An older file holds later messages than the one DSH opens',
      what: 'A newer DSH converted the session, and an older DSH then went on writing to the old file. DSH opens only the converted one, so recent turns seem to be gone.',
      repair:
        'Keeps both: the old file becomes a session of its own beside this one. You can choose to keep only one instead.',
      detail: 'Messages only in {file}: {onlyHere}; only in the one DSH opens: {onlyThere}.',
      choices: CHOICES.en,
    },
    'zh-CN': {
      title: '旧格式文件里有更新的消息',
      what: '新版 DSH 转换了这个会话，之后旧版 DSH 又继续往旧文件里写。DSH 只打开转换后的那份，所以最近的对话看起来不见了。',
      repair: '两份都保留：旧文件会成为旁边的一个独立会话。你也可以选择只保留其中一份。',
      detail: '{file} 独有 {onlyHere} 条消息，DSH 打开的那份独有 {onlyThere} 条。',
      choices: CHOICES['zh-CN'],
    },
  },
  'future-generation': {
    severity: 'advice',
    dshSays: ['uses log format v', 'the log was written by a newer harness', 'upgrade the harness'],
    en: {
      title: 'The session was written by a newer DSH',
      what: 'Its format is above v4. An older DSH hides it, and does not fall back to older files beside it. This is not damage.',
      repair: 'Open it with the DSH that wrote it, or a later one.',
      detail: '{name} is in format v{version}.',
    },
    'zh-CN': {
      title: '会话由更新版本的 DSH 写入',
      what: '它的格式高于 v4。较旧的 DSH 会隐藏它，也不会改用旁边的旧文件。这不是损坏。',
      repair: '请用写入它的那个 DSH 版本或更新的版本打开。',
      detail: '{name} 是 v{version} 格式。',
    },
  },
  'foreign-session': {
    severity: 'error',
    dshSays: [],
    en: {
      title: 'The session comes from another operating system',
      what: 'It was recorded on Windows, and its project path means nothing on this computer. DSH hides the session.',
      repair:
        'Moves it to the project of the same name here or, if there is none, to the same place under your user folder. You can move it to another project afterwards.',
      detail: '{value} becomes {cwd}',
    },
    'zh-CN': {
      title: '会话来自另一种操作系统',
      what: '它是在 Windows 上记录的，项目路径在本机无效，DSH 因此隐藏了它。',
      repair: '迁移到本机的同名项目；如果没有，就迁移到你的用户文件夹下的对应位置。之后还可以再迁到别的项目。',
      detail: '{value} 将改为 {cwd}',
    },
  },
  'linked-folder': {
    severity: 'error',
    dshSays: [],
    en: {
      title: 'The session lies behind a link',
      what: 'Its session or project folder is a symbolic link or junction. DSH does not follow links inside its store, so it hides the session.',
      repair:
        'Puts a copy of the folder in the link’s place; the folder it leads to stays as it is. This is not offered if DSH could not list the copy, as when the session is in the store already. To keep sessions on another disk, link the whole sessions folder instead.',
      detail: 'The link is {file}',
    },
    'zh-CN': {
      title: '会话位于链接之后',
      what: '它的会话文件夹或项目文件夹是符号链接（或目录联接）。DSH 不跟随会话目录内部的链接，所以隐藏了它。',
      repair:
        '把该文件夹复制一份放到链接的位置，链接指向的原文件夹保持不变。如果复制后 DSH 无法列出它（例如会话库里已有同一个会话），则不提供此修复。如果想把会话放在别的磁盘，可以改为链接整个 sessions 文件夹。',
      detail: '该链接是 {file}',
    },
  },
  'log-link-broken': {
    severity: 'error',
    dshSays: [],
    en: {
      title: 'The log is a link that leads nowhere',
      what: 'The file it points to is gone, or lies on a disk that is not connected. DSH hides the session, and does not fall back to an older log beside it.',
      repair: 'Connect the disk, or put the file back. If it is gone for good, remove the link.',
      detail: 'The link is {file}',
    },
    'zh-CN': {
      title: '日志是一个失效的链接',
      what: '它指向的文件已不存在，或位于未连接的磁盘上。DSH 会隐藏这个会话，也不会改用旁边较旧的日志。',
      repair: '请接上该磁盘，或把文件放回原处；如果文件已无法找回，请删除这个链接。',
      detail: '该链接是 {file}',
    },
  },
  'log-name-ignored': {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'A log has a name that DSH does not look for',
      what: 'It was renamed, for instance to end in .bak, or lies at the wrong depth. The session has no other log, so it is missing from DSH.',
      repair: 'If you want the session back, gives the file its proper name and place.',
      detail: 'It would become {expected}',
    },
    'zh-CN': {
      title: '日志的文件名不会被 DSH 识别',
      what: '它被改过名（例如以 .bak 结尾），或所在的目录层级不对。该会话没有别的日志，所以在 DSH 里看不到。',
      repair: '如果你想找回这个会话，可以把文件改回正确的名称和位置。',
      detail: '它将成为 {expected}',
    },
  },
  'stray-temp-file': {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'Temporary files were left behind',
      what: 'DSH or a tool was interrupted while it wrote a log. DSH ignores these files and never removes them.',
      repair: 'Moves them to Backups. They are never used in place of a log.',
      detail: '{file}',
    },
    'zh-CN': {
      title: '有残留的临时文件',
      what: 'DSH 或某个工具在写日志时被中断了。DSH 会忽略这些文件，但从不清理。',
      repair: '把它们移入备份。它们绝不会被用来顶替日志。',
      detail: '{file}',
    },
  },
  'lost-trailing-frames': {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'The log may have lost its end',
      what: 'The log is sound, but DSH’s cache has seen more events than it holds. Its last part was lost, an older copy replaced it, or a tool shortened it.',
      repair:
        'The missing events are not in the file, so there is nothing to mend. If recent turns are gone, look for a later copy in your own backups.',
      detail: 'The cache has seen {cachedEvents} events; the log has {events}.',
    },
    'zh-CN': {
      title: '日志的结尾可能丢失了',
      what: '日志本身完好，但 DSH 缓存里记录的事件数比日志里的多。可能是结尾丢了、被旧副本覆盖了，或被某个工具截短了。',
      repair: '缺少的事件已不在文件中，无法修补。如果最近的对话不见了，请在你自己的备份里找找更新的副本。',
      detail: '缓存记录了 {cachedEvents} 个事件，日志里只有 {events} 个。',
    },
  },
  'projection-cache-bad': {
    severity: 'error',
    dshSays: ['No sessions yet'],
    en: {
      title: 'DSH’s cache is wrong or far too large',
      what: 'The cache calls a session blank although it has a conversation, so the sidebar hides it; or the cache has grown so large that DSH runs out of memory at start.',
      repair: 'Moves the cache file to Backups once DSH is stopped. DSH rebuilds it when you open the session.',
      detail: '{file} ({kilobytes} kB)',
    },
    'zh-CN': {
      title: 'DSH 的缓存有误或过大',
      what: '缓存把有对话的会话记成了空白会话，侧边栏因此不显示它；或者缓存大到让 DSH 一启动就内存不足。',
      repair: '在 DSH 退出后把缓存文件移入备份。下次打开会话时 DSH 会重新生成。',
      detail: '{file}（{kilobytes} kB）',
    },
  },
  'workspace-membership-lost': {
    severity: 'advice',
    dshSays: ['filtered session', 'from membership'],
    en: {
      title: 'The session is not in its workspace',
      what: 'DSH drops a session from its workspace for good if it once could not read it, and then shows it under “Ungrouped”. Taking it out on purpose looks the same.',
      repair: 'Puts it back into the workspace of its project folder, once DSH is stopped.',
      detail: 'Project: {cwd}',
    },
    'zh-CN': {
      title: '会话不在它的工作区里',
      what: '只要有一次读不到某个会话，DSH 就会把它永久移出工作区，之后显示在“未分组”下。你主动移出的会话看起来也是这样。',
      repair: '在 DSH 退出后，把它放回其项目文件夹对应的工作区。',
      detail: '项目：{cwd}',
    },
  },
  'workspace-registry-invalid': {
    severity: 'error',
    dshSays: ['malformed-medium'],
    en: {
      title: 'The list of workspaces is damaged',
      what: 'workspace.json is not valid, lacks a required part, or has one session in two workspaces. DSH does not start. No conversation is affected.',
      repair:
        'Mends it while DSH is stopped. If it cannot be read at all, it moves to Backups and DSH groups the sessions by project again; workspace names, pins and archiving are then reset.',
      detail: '{file}',
    },
    'zh-CN': {
      title: '工作区列表已损坏',
      what: 'workspace.json 格式无效、缺少必需的部分，或同一个会话出现在两个工作区里，导致 DSH 无法启动。对话内容不受影响。',
      repair:
        '在 DSH 退出后修补它。如果完全无法解析，就移入备份，由 DSH 按项目重新分组；这时工作区名称、置顶和归档状态会被重置。',
      detail: '{file}',
    },
  },
  'session-archived': {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'The session is archived',
      what: 'DSH’s sidebar hides archived sessions by default. Nothing is wrong with it.',
      repair: 'In DSH, show archived sessions and unarchive it.',
    },
    'zh-CN': {
      title: '会话已归档',
      what: 'DSH 的侧边栏默认不显示已归档的会话。会话本身没有问题。',
      repair: '请在 DSH 中显示已归档的会话，然后取消归档。',
    },
  },
  'session-without-project': {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'The session has no project folder',
      what: 'It was started without a working folder, as scripts do. DSH can open it by id, but leaves it out of the sidebar and of search.',
      repair: 'To see it in the sidebar, move it to a project folder.',
    },
    'zh-CN': {
      title: '会话没有项目文件夹',
      what: '它启动时没有工作目录（脚本创建的会话常常如此）。DSH 能按 ID 打开它，但侧边栏和搜索里不会出现。',
      repair: '如果想在侧边栏看到它，请把它迁移到某个项目文件夹。',
    },
  },
  'sqlite-store': {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'This DSH also keeps sessions in SQLite',
      what: 'Once such a DSH has opened a session, it no longer reads or extends the log file. The logs here may be out of date.',
      repair:
        'Sessions that are marked as taken over are neither checked nor repaired. If repairing another has no effect in DSH, it has been taken over too.',
    },
    'zh-CN': {
      title: '这个 DSH 还用 SQLite 保存会话',
      what: '这类 DSH 打开过某个会话后，就不再读写它的日志文件，所以这里的日志可能已经过时。',
      repair: '已标记为被接管的会话不会被检查或修复。如果修复其他会话后在 DSH 里没有效果，说明它也已被接管。',
    },
  },
} satisfies CatalogueFamily
