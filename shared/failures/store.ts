import type { Translated } from '../language.ts'

export const store = {
  'no-such-path': {
    en: '{path} does not exist. Check the spelling.',
    'zh-CN': '{path} 不存在，请检查路径是否写对。',
  },
  'not-a-file': {
    en: '{path} is neither a file nor a folder.',
    'zh-CN': '{path} 既不是文件，也不是文件夹。',
  },
  'not-a-root': {
    en: '{path} is a file, but a sessions folder is needed here.',
    'zh-CN': '{path} 是一个文件，而这里需要的是 sessions 文件夹。',
  },
  'no-store': {
    en: 'There is no DSH sessions folder at {path}. Name yours with --root or --dsh-home.',
    'zh-CN': '{path} 处没有 DSH 的 sessions 文件夹。请用 --root 或 --dsh-home 指定位置。',
  },
  'no-sessions': {
    en: '{path} holds no DSH sessions. Choose a DSH home (usually .dsh in your user folder), its sessions folder, or a session.jsonl.zstd file.',
    'zh-CN':
      '{path} 中没有 DSH 会话。请选择 DSH 主目录（通常是用户文件夹下的 .dsh）、其中的 sessions 文件夹，或某个 session.jsonl.zstd 文件。',
  },
  'data-inside-store': {
    en: 'The backup folder {folder} lies inside the sessions folder {root}, where DSH would trip over it. Set DSH_WORKBENCH_DATA to a folder outside it.',
    'zh-CN':
      '备份文件夹 {folder} 位于会话目录 {root} 之内，会导致 DSH 出错。请把 DSH_WORKBENCH_DATA 设为该目录之外的文件夹。',
  },
  'sqlite-takeover': {
    en: 'DSH has moved this session into its SQLite store and no longer reads the log file, so the file is neither checked nor repaired.',
    'zh-CN': 'DSH 已把这个会话转入它的 SQLite 存储，不再读取日志文件，因此不会检查或修复该文件。',
  },
  'session-busy': {
    en: 'DSH, or another workbench, is using this session. Nothing was written. Quit DSH fully (closing its window is not enough: quit it from the tray or menu bar, or press Ctrl+C in its terminal) and try again.',
    'zh-CN':
      'DSH（或另一个工作台）正在使用这个会话，未写入任何内容。请完全退出 DSH（只关闭窗口不够，要从托盘或菜单栏退出，或在它的终端里按 Ctrl+C），然后重试。',
  },
  'recently-written': {
    en: '{path} was written in the last {seconds} seconds, perhaps by an old DSH that takes no lock. Nothing was written. Quit DSH fully, wait a moment and try again.',
    'zh-CN':
      '{path} 在最近 {seconds} 秒内被写入过，可能有不加锁的旧版 DSH 正在使用它。未写入任何内容。请完全退出 DSH，稍等片刻再试。',
  },
  'old-dsh-running': {
    en: 'DSH {version} is running. It takes no lock, so it could write to this session during the repair. Nothing was written. Quit DSH fully (closing its window is not enough: quit it from the tray or menu bar, or press Ctrl+C in its terminal) and try again.',
    'zh-CN':
      'DSH {version} 正在运行。这个版本不加锁，可能在修复过程中写入该会话，因此未写入任何内容。请完全退出 DSH（只关闭窗口不够，要从托盘或菜单栏退出，或在它的终端里按 Ctrl+C），然后重试。',
  },
  'dsh-running': {
    en: 'DSH is running and would overwrite this change. Nothing was written. Quit DSH fully (closing its window is not enough: quit it from the tray or menu bar, or press Ctrl+C in its terminal) and try again.',
    'zh-CN':
      'DSH 正在运行，会覆盖这项改动，因此未写入任何内容。请完全退出 DSH（只关闭窗口不够，要从托盘或菜单栏退出，或在它的终端里按 Ctrl+C），然后重试。',
  },
  'lock-unavailable': {
    en: 'The lock {path} cannot be taken on this system or disk ({cause}), so nothing was written. Copy the session to a local disk and repair it there.',
    'zh-CN': '在此系统或磁盘上无法获取锁 {path}（{cause}），因此未写入任何内容。请把会话复制到本地磁盘后再修复。',
  },
  'nothing-to-repair': {
    en: 'There is nothing to repair.',
    'zh-CN': '没有需要修复的内容。',
  },
  'not-publishable': {
    en: 'No repair makes this log sound ({faults}), so it was left as it is.',
    'zh-CN': '没有哪种修复能让这份日志恢复正常（{faults}），因此保持原样。',
  },
  'needs-consent': {
    en: 'This repair carries more risk than you have agreed to. Review its plan first.',
    'zh-CN': '这项修复的风险高于你已同意的级别，请先查看它的方案。',
  },
  'blocked-by-store': {
    en: 'This session is sound, but another file keeps DSH from listing any session: {file}. Next: {command}',
    'zh-CN': '这个会话本身没有问题，但另一个文件导致 DSH 无法列出任何会话：{file}。下一步：{command}',
  },
  'name-needs-consent': {
    en: 'This log is sound, but DSH does not look for it under this name or in this place. To put it back: {command}',
    'zh-CN': '这个日志本身没有问题，但它的名称或位置不是 DSH 会查找的。如需放回原处：{command}',
  },
  'store-first': {
    en: 'The fault lies in where or how this session is stored. Repair the store first.',
    'zh-CN': '问题出在这个会话的存放位置或方式上，请先修复会话目录。',
  },
  'cwd-not-absolute': {
    en: '{cwd} is not the full path of a folder on this computer.',
    'zh-CN': '{cwd} 不是本机文件夹的完整路径。',
  },
  'source-changed': {
    en: '{path} changed after the repair was planned, so it was left as it is. Quit DSH and check it again.',
    'zh-CN': '{path} 在生成修复方案后发生了变化，因此保持原样。请退出 DSH 后重新检查。',
  },
  'disk-full': {
    en: 'The disk is full, so {path} could not be written. Free some space and try again.',
    'zh-CN': '磁盘已满，无法写入 {path}。请腾出空间后重试。',
  },
  'cannot-write': {
    en: '{path} cannot be written ({cause}): it is read-only, you lack permission, or another program has it open.',
    'zh-CN': '无法写入 {path}（{cause}）：它是只读的、你没有权限，或正被其他程序占用。',
  },
  'file-in-use': {
    en: 'Another program, such as a virus scanner or a sync tool, has {path} open. Close it or wait a moment, and try again.',
    'zh-CN': '{path} 正被其他程序（如杀毒软件或同步工具）占用。请关闭该程序或稍后重试。',
  },
  'name-taken': {
    en: '{path} already exists, and the workbench never overwrites it.',
    'zh-CN': '{path} 已存在，工作台不会覆盖它。',
  },
  'path-too-long': {
    en: 'The path {path} is too long for this disk.',
    'zh-CN': '路径 {path} 太长，超出了这个磁盘的限制。',
  },
  'disk-error': {
    en: 'The disk reported an error at {path} ({cause}). Check the disk and try again.',
    'zh-CN': '访问 {path} 时磁盘报错（{cause}）。请检查磁盘后重试。',
  },
  'copy-differs': {
    en: '{path} read back differently from what was written, so the work was stopped. The disk may be failing.',
    'zh-CN': '{path} 读回的内容与写入的不一致，操作已停止。磁盘可能出了故障。',
  },
  unsettled: {
    en: 'A disk error at {path} ({cause}) stopped the work part-way. The originals are in {folder}. The next start finishes or unwinds it.',
    'zh-CN': '{path} 处的磁盘错误（{cause}）使操作中途停止。原始文件保存在 {folder}，下次启动时会自动完成或回退。',
  },
  'half-done': {
    en: 'Interrupted work could not be unwound, because its files have been written to since. Check the session again. The originals are in {folder}.',
    'zh-CN': '被中断的操作无法回退，因为相关文件此后又被写入过。请重新检查该会话。原始文件保存在 {folder}。',
  },
  'journal-damaged': {
    en: 'The record {path} is damaged, so this repair cannot be finished or undone automatically. Any originals are still in {folder}, and can be copied back by hand.',
    'zh-CN': '记录 {path} 已损坏，无法自动完成或撤销这次修复。已备份的原始文件仍在 {folder}，可以手动复制回去。',
  },
  'journal-too-new': {
    en: '{path} was written by a newer workbench. Use that version for this backup.',
    'zh-CN': '{path} 由更新版本的工作台写入，请用那个版本处理这份备份。',
  },
  'no-such-backup': {
    en: 'There is no backup "{id}". It may have been deleted.',
    'zh-CN': '找不到备份“{id}”，它可能已被删除。',
  },
  'backup-damaged': {
    en: '{path} is missing, or no longer matches its checksum, so it was not used. The session was left as it is.',
    'zh-CN': '{path} 已丢失或与校验值不符，因此没有使用它。会话保持原样。',
  },
  'backup-busy': {
    en: 'Work on the backup {folder} is unfinished, perhaps in another workbench. Quit DSH, wait a moment and try again.',
    'zh-CN': '备份 {folder} 上还有未完成的操作，可能正由另一个工作台处理。请退出 DSH，稍后重试。',
  },
  'backup-pending': {
    en: 'The repair in {folder} still has a step that waits for DSH to stop. Quit DSH, then delete the backup.',
    'zh-CN': '{folder} 中的修复还有一步在等待 DSH 退出。请先退出 DSH，再删除这份备份。',
  },
  'nothing-quarantined': {
    en: 'This repair rewrote no log. The files it set aside are in {folder}.',
    'zh-CN': '这次修复没有改写日志。它移走的文件都在 {folder}。',
  },
  'undo-later-first': {
    en: '{path} has been repaired again since. Undo the later repair first.',
    'zh-CN': '{path} 此后又被修复过，请先撤销较晚的那次修复。',
  },
  'undo-grown': {
    en: 'The session has grown since the repair (new messages: {messages}; new bytes: {bytes}). Undoing would take that out of it. If you undo anyway, the present file is kept in the backup folder.',
    'zh-CN':
      '修复之后会话又增加了 {messages} 条消息（{bytes} 字节），撤销会把这些内容从会话中去掉。如果仍要撤销，当前文件会保存在备份文件夹里。',
  },
  'undo-newer-generation': {
    en: 'The session has been continued in {path} since the repair (new messages: {messages}). Undoing would take that out of it. If you undo anyway, that file is kept in the backup folder.',
    'zh-CN':
      '修复之后会话已在 {path} 中继续（新增 {messages} 条消息），撤销会把这些内容从会话中去掉。如果仍要撤销，该文件会保存在备份文件夹里。',
  },
  'undo-changed': {
    en: '{path} has been changed since the repair, and undoing would discard that change. If you undo anyway, the present file is kept in the backup folder.',
    'zh-CN': '{path} 在修复之后被改动过，撤销会丢弃这些改动。如果仍要撤销，当前文件会保存在备份文件夹里。',
  },
  'undo-missing': {
    en: '{path} has been moved or deleted since the repair. If you undo anyway, whatever the backup holds is put back in its old place.',
    'zh-CN': '{path} 在修复之后被移动或删除了。如果仍要撤销，备份中的文件会被放回原来的位置。',
  },
} satisfies Record<string, Translated>
