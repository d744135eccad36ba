import type { CatalogueFamily } from './entry.ts'

export const transform = {
  shrink: {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'Make the log smaller',
      what: 'Most of a large log is tiny frames and the word-by-word fragments in which answers arrived.',
      repair:
        'Merges the frames, and drops fragments that the finished answer repeats and request settings that repeat the previous ones. Only the timing of the typing is lost.',
    },
    'zh-CN': {
      title: '缩小日志',
      what: '大日志的体积主要来自大量微小的压缩帧，以及回答逐字到达时留下的片段。',
      repair: '合并压缩帧，去掉与完整回答重复的片段和与上一次相同的请求设置。丢失的只有逐字输出的时间信息。',
    },
  },
  'rename-tool': {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'Rename the calls to a tool',
      what: 'The model imitates its own history, so it keeps calling a tool that is gone.',
      repair:
        'Renames the calls in messages, call records and streams. Declarations, reasoning and results are not touched.',
      detail: '{from} → {to}',
    },
    'zh-CN': {
      title: '重命名工具调用',
      what: '模型会模仿自己的历史记录，因此会不断调用已经不存在的工具。',
      repair: '修改消息、调用记录和流式记录中的工具名。工具声明、思考过程和结果不会改动。',
      detail: '{from} → {to}',
    },
  },
  withdraw: {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'Withdraw a message from the model’s view',
      what: 'One message in the history can make a provider reject every request.',
      repair: 'Puts a short note in its place in what the model sees. The message itself stays in the log.',
      detail: 'Message at seq {seq}',
    },
    'zh-CN': {
      title: '对模型撤回一条消息',
      what: '历史中的某一条消息可能导致服务商拒绝之后的每一次请求。',
      repair: '在模型看到的内容里用一条简短说明代替它。消息本身仍保留在日志中。',
      detail: '序号为 {seq} 的消息',
    },
  },
  'replace-preset': {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'Use another agent preset',
      what: 'A session cannot resume when its preset was renamed or removed.',
      repair: 'Changes the preset that the session resumes with.',
      detail: 'New preset: {preset}',
    },
    'zh-CN': {
      title: '更换代理预设',
      what: '预设被改名或删除后，会话就无法继续。',
      repair: '更换会话继续时使用的预设。',
      detail: '新预设：{preset}',
    },
  },
  'legacy-reader': {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'Make the log readable by DSH 0.1.1',
      what: 'DSH 0.1.1 and older know neither reference ranges nor model selection events.',
      repair: 'Writes the ranges out and marks those events as ignorable. Newer builds still read the result.',
    },
    'zh-CN': {
      title: '让 DSH 0.1.1 能读取此日志',
      what: 'DSH 0.1.1 及更早版本不认识引用区间和模型选择事件。',
      repair: '把区间逐项展开，并把这些事件标记为可忽略。新版本仍能读取修改后的日志。',
    },
  },
  rehome: {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'Move the session to another project folder',
      what: 'A session belongs to the project folder named in its header, and DSH hides one whose folder is from another system.',
      repair:
        'Changes the folder in the header and moves the session to match. Paths inside messages stay as they are.',
      detail: 'New folder: {cwd}',
    },
    'zh-CN': {
      title: '把会话迁到另一个项目文件夹',
      what: '会话属于文件头中记录的项目文件夹；如果该路径来自另一种操作系统，DSH 会隐藏这个会话。',
      repair: '修改文件头中的路径，并把会话移到对应位置。消息里的路径保持不变。',
      detail: '新文件夹：{cwd}',
    },
  },
  repack: {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'Import an edited file',
      what: 'A log that was exported as JSONL and edited by hand has to be numbered, checked and compressed again.',
      repair:
        'Puts the edited file in the place of the log, and mends the faults it has. Words that the edit deleted or rewrote stay in the backup.',
      detail: 'From {file}',
    },
    'zh-CN': {
      title: '导入编辑过的文件',
      what: '导出为 JSONL 并手动编辑过的日志，需要重新编号、检查和压缩。',
      repair: '用编辑过的文件替换日志，并修复其中的问题。被删除或改写的原文保留在备份中。',
      detail: '来自 {file}',
    },
  },
  copy: {
    severity: 'advice',
    dshSays: [],
    en: {
      title: 'Write a new session',
      what: 'A copy can hold the whole conversation, or only its last turns when the history has grown too large.',
      repair: 'Writes a new session beside the original, which is not touched.',
      detail: 'New session: {id}',
    },
    'zh-CN': {
      title: '另存为新会话',
      what: '副本可以包含完整对话；历史过长时，也可以只保留最后几轮。',
      repair: '在原会话旁写入一个新会话，原会话不会改动。',
      detail: '新会话：{id}',
    },
  },
} satisfies CatalogueFamily
