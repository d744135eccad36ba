import type { CatalogueFamily } from './entry.ts'

export const container = {
  'header-frame-multiline': {
    severity: 'error',
    dshSays: ['first frame is not exactly one header line'],
    en: {
      title: 'The header is not alone in the first block',
      what: 'DSH wants the first compressed block to hold the header line and nothing else, and hides the session otherwise. This usually follows unpacking a log and compressing it again in one piece.',
      repair: 'Packs the same lines again with the header in a block of its own. Nothing is lost.',
    },
    'zh-CN': {
      title: '会话头没有单独放在第一个数据块里',
      what: 'DSH 要求第一个压缩块只包含会话头这一行，否则就隐藏该会话。这通常是把日志解压后又整体压缩造成的。',
      repair: '把原有内容重新打包，让会话头单独占一个数据块。不会丢失任何内容。',
    },
  },
  'header-invalid': {
    severity: 'error',
    dshSays: [
      'header line is not valid JSON',
      'first line is not a session header',
      'physical header has unexpected',
      'physical header lacks',
      'physical Session header',
      'physical header is not lossless JSON',
      'header origin must be',
      'header version is not a non-negative safe integer',
      'session header uses retired policy baseline fields',
      'unexpected field seedLength',
    ],
    en: {
      title: 'The session header is not what DSH expects',
      what: 'The first line has a missing, surplus or wrongly written field, or stray characters before it. DSH leaves the session out of its list; a retired field makes the whole list fail.',
      repair:
        'Corrects only that part of the header. A missing value is worked out from the folder and the events. The conversation is not touched.',
      detail: 'Field {member}: {value}',
    },
    'zh-CN': {
      title: '会话头不符合 DSH 的要求',
      what: '第一行缺少字段、多了字段、字段写法有误，或者前面有多余字符。DSH 不会列出这个会话；如果含有已废弃的字段，整个列表都会加载失败。',
      repair: '只改正会话头中有问题的部分。缺少的值根据所在文件夹和事件推算，对话内容不变。',
      detail: '字段 {member}：{value}',
    },
  },
  'header-lost': {
    severity: 'error',
    dshSays: ['header frame failed validation', 'empty or header-less', 'first line is not a JSON object'],
    en: {
      title: 'The session header is gone or unreadable',
      what: 'The events are there, but the first line, which names the session, is not. DSH hides the session.',
      repair:
        'Builds a new header from what is left of the old one, the folder and the events. The creation time may differ slightly from the original.',
    },
    'zh-CN': {
      title: '会话头丢失或无法读取',
      what: '事件都还在，但标识会话的第一行读不出来，DSH 因此隐藏了这个会话。',
      repair: '根据旧会话头的残余、所在文件夹和事件重建会话头。创建时间可能与原来略有出入。',
    },
  },
  'header-cwd-foreign': {
    severity: 'error',
    dshSays: ['header cwd must be absolute'],
    en: {
      title: 'The project path belongs to another operating system',
      what: 'The session was recorded on Windows, and its project path means nothing on this computer. DSH hides the session.',
      repair: 'The log itself is sound. Move the session to a project folder on this computer.',
      detail: 'Recorded path: {value}',
    },
    'zh-CN': {
      title: '项目路径来自另一种操作系统',
      what: '这个会话是在 Windows 上记录的，它的项目路径在本机无效，DSH 因此隐藏了它。',
      repair: '日志本身没有损坏。请把会话迁移到本机的某个项目文件夹。',
      detail: '记录的路径：{value}',
    },
  },
  'lost-prefix': {
    severity: 'error',
    dshSays: ['has seq gap (expected 0,'],
    en: {
      title: 'The beginning of the log is gone',
      what: 'The file starts in the middle of the conversation, probably because it was removed or emptied while DSH was still writing. DSH hides or refuses the session.',
      repair:
        'Keeps everything that is left, rebuilds the header if needed, and numbers the events from the start. Lost messages come back only if an older copy of the log has them.',
      detail: 'The first {events} events are missing.',
    },
    'zh-CN': {
      title: '日志的开头丢失了',
      what: '文件从对话中途开始，多半是 DSH 还在写入时文件被删除或清空了。DSH 会隐藏或拒绝打开这个会话。',
      repair: '保留现存的全部内容，必要时重建会话头，并从头给事件编号。丢失的消息只有在旧版日志里还有时才能找回。',
      detail: '缺少最前面的 {events} 个事件。',
    },
  },
  'encoding-mismatch': {
    severity: 'error',
    dshSays: ['invalid frame magic at byte 0'],
    en: {
      title: 'The file is not packed the way its name says',
      what: 'It is plain text under a compressed name, or the reverse. DSH goes by the name and hides the session.',
      repair: 'Writes the same lines in the form that the name promises. Nothing is lost.',
    },
    'zh-CN': {
      title: '文件的压缩方式与文件名不符',
      what: '文件名表示已压缩，内容却是纯文本，或者正好相反。DSH 只认文件名，因此隐藏了这个会话。',
      repair: '按文件名对应的方式重新写入同样的内容。不会丢失任何内容。',
    },
  },
  'torn-tail': {
    severity: 'advice',
    dshSays: ['recovered from a torn tail'],
    en: {
      title: 'The last write was not finished',
      what: 'DSH is writing right now, or it stopped in the middle of a write. The session opens, and DSH tidies this up by itself.',
      repair:
        'Nothing needs doing. If you wish, the complete lines are kept and the unfinished bytes go to the backup.',
      detail: '{bytes} unfinished bytes from byte {offset}.',
    },
    'zh-CN': {
      title: '最后一次写入没有完成',
      what: 'DSH 正在写入，或者在写入途中停止了。会话可以正常打开，DSH 会自行处理。',
      repair: '无需处理。如果需要，可以保留完整的行，把未写完的字节留在备份里。',
      detail: '从第 {offset} 字节起有 {bytes} 字节未写完。',
    },
  },
  'false-torn-tail': {
    severity: 'error',
    dshSays: [],
    en: {
      title: 'Damage hides the later part of the conversation',
      what: 'One damaged block looks to DSH like the end of the file. The session opens without what comes after, and the next message you send would erase that part for good. Do not use this session until it is repaired.',
      repair: 'Brings back every later block, and the damaged one too when its checksum proves the original bytes.',
      detail: 'DSH stops reading at byte {offset}.',
    },
    'zh-CN': {
      title: '一处损坏遮住了后面的对话',
      what: 'DSH 把一个损坏的数据块误当成文件结尾。会话能打开，但看不到之后的内容，再发一条消息就会把那部分永久抹掉。修复之前请不要使用这个会话。',
      repair: '找回之后的所有数据块；如果校验和能证实原始字节，损坏的那一块也会还原。',
      detail: 'DSH 读到第 {offset} 字节就停止了。',
    },
  },
  'zero-fill-tail': {
    severity: 'error',
    dshSays: ['invalid frame magic'],
    en: {
      title: 'The log ends in empty bytes',
      what: 'The computer lost power after making room for new data and before saving it. DSH refuses the whole session because of the zeros left behind.',
      repair: 'Takes off the zeros. Everything that reached the disk whole is kept.',
      detail: '{bytes} bytes from byte {offset}.',
    },
    'zh-CN': {
      title: '日志末尾是一段空字节',
      what: '电脑在为新数据留出空间之后、真正写入之前断电了。留下的这段零字节让 DSH 拒绝打开整个会话。',
      repair: '去掉这些零字节。已完整写入磁盘的内容全部保留。',
      detail: '从第 {offset} 字节起，共 {bytes} 字节。',
    },
  },
  'frame-structure-invalid': {
    severity: 'error',
    dshSays: ['invalid frame magic', 'reserved frame-header bit', 'reserved block type'],
    en: {
      title: 'Stray or damaged bytes lie among the blocks',
      what: 'A disk fault, a bad copy or an interrupted write left bytes that are not a compressed block. DSH stops there and refuses the session.',
      repair:
        'Keeps every block that passes its checksum, before and after the damage, and restores a damaged one when the checksum proves it. Other bytes stay in the backup.',
      detail: '{bytes} bytes from byte {offset}.',
    },
    'zh-CN': {
      title: '数据块之间有多余或损坏的字节',
      what: '磁盘故障、复制出错或写入中断留下了不属于任何压缩块的字节。DSH 读到这里就会拒绝打开会话。',
      repair: '保留损坏处前后所有通过校验的数据块；校验和能证实时，也会还原损坏的数据块。其余字节留在备份里。',
      detail: '从第 {offset} 字节起，共 {bytes} 字节。',
    },
  },
  'frame-checksum-failed': {
    severity: 'error',
    dshSays: ['corrupt Zstandard session log: frame at byte'],
    en: {
      title: 'A block of the log is damaged',
      what: 'Some of its bytes changed on disk, so it no longer passes its check. DSH refuses the whole session.',
      repair:
        'A single flipped bit is found and put right, proven by the checksum. A block with worse damage stays in the backup, and the conversation before and after it is kept. A block that still reads as whole rows, and what can be read of a large one, is kept too, though no checksum vouches for that text.',
      detail: 'The block of {bytes} bytes at byte {offset}.',
    },
    'zh-CN': {
      title: '日志中有一个数据块损坏',
      what: '这个数据块在磁盘上有字节发生了变化，无法通过校验，DSH 因此拒绝打开整个会话。',
      repair:
        '如果只错了一个比特，会找出并改正，再用校验和证实。损坏更严重的数据块留在备份里，它前后的对话都会保留。仍能完整读出的数据块，以及较大数据块中能读出的部分也会保留，但这部分文字无法通过校验和证实。',
      detail: '位于第 {offset} 字节、长 {bytes} 字节的数据块。',
    },
  },
  'frame-torn-record': {
    severity: 'error',
    dshSays: ['complete frame contains a torn JSONL record'],
    en: {
      title: 'The last line has no ending',
      what: 'A tool packed the log again without the final line break, or cut its last line. DSH refuses the session.',
      repair: 'Ends the line properly. If it was cut, what can be read of it is kept.',
    },
    'zh-CN': {
      title: '最后一行没有结束',
      what: '某个工具重新打包日志时漏掉了末尾的换行，或截断了最后一行，DSH 因此拒绝打开会话。',
      repair: '补上行尾。如果这一行被截断，则保留其中还能读出的部分。',
    },
  },
  'last-line-unterminated': {
    severity: 'error',
    dshSays: [],
    en: {
      title: 'DSH would drop the last line',
      what: 'The last event is complete but has no line break after it, as some editors save files. DSH ignores it and erases it at the next write.',
      repair: 'Adds the line break. Nothing is lost.',
    },
    'zh-CN': {
      title: 'DSH 会丢掉最后一行',
      what: '最后一个事件是完整的，只是后面没有换行（有些编辑器会这样保存）。DSH 会忽略它，并在下次写入时把它抹掉。',
      repair: '补上换行。不会丢失任何内容。',
    },
  },
  'frame-count-excess': {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'The log is split into very many small blocks',
      what: 'That is not damage, but it makes the file larger and slower to open, and some plugins hang on it.',
      repair: 'Packs the same lines into large blocks. Nothing is lost.',
      detail: '{frames} blocks.',
    },
    'zh-CN': {
      title: '日志被分成了大量小数据块',
      what: '这不是损坏，但会让文件更大、打开更慢，有些插件还会因此卡死。',
      repair: '把同样的内容重新打包成大数据块。不会丢失任何内容。',
      detail: '共 {frames} 个数据块。',
    },
  },
} satisfies CatalogueFamily
