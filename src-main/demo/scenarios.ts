import type { FindingCode } from '#shared/catalogue/index.ts'
import type { Language, Translated } from '#shared/language.ts'
import * as bytes from './faults/bytes.ts'
import * as rows from './faults/rows.ts'
import type { SessionOptions } from './generate.ts'
import { deadToolTurn, strugglingTurn, type TurnScript } from './script.ts'

export interface Scenario {
  title: Translated
  project: string
  session: Omit<SessionOptions, 'seed' | 'turns'> & { turns?: number }
  /** The findings it is there to show. */
  shows: FindingCode[]
  lastTurn?: (language: Language) => TurnScript
  damage?: rows.RowFault[]
  encode?: bytes.ByteFault
  /** It lies in the folder of this project, not of its own. */
  filedUnder?: string
  children?: Scenario[]
}

const titled = (en: string, zh: string): Translated => ({ en, 'zh-CN': zh })

const oldChild = (title: Translated): Scenario => ({
  title,
  project: 'data-pipeline',
  session: { version: 0, turns: 1 },
  shows: ['descriptor-version'],
  damage: [rows.useOldDescriptor],
})

/** Newest first. */
export const SCENARIOS: Record<string, Scenario> = {
  'health-alerts': {
    title: titled('Get the release build working', '让发布版本顺利构建'),
    project: 'online-shop',
    session: { version: 4, turns: 17, compactEvery: 9, outputLines: 600 },
    shows: [],
    lastTurn: strugglingTurn,
    damage: [rows.stopInLastCall],
  },
  'tool-call-unanswered': {
    title: titled('Checkout total is one cent off', '结算金额差了一分钱'),
    project: 'online-shop',
    session: { version: 4, turns: 6 },
    shows: ['tool-call-unanswered'],
    damage: [rows.loseToolResult],
  },
  healthy: {
    title: titled('Speed up the product search', '给商品搜索提速'),
    project: 'online-shop',
    session: { version: 4, turns: 9, compactEvery: 5, ptc: true, outputLines: 120 },
    shows: [],
  },
  'pile-up': {
    title: titled('Move invoices to the new database', '把发票迁移到新数据库'),
    project: 'data-pipeline',
    session: { version: 4, turns: 8 },
    shows: [
      'header-frame-multiline',
      'seq-duplicate-rows',
      'tool-call-unanswered',
      'unknown-event-type',
      'lone-surrogate',
    ],
    damage: [rows.addPluginEvent, rows.loseToolResult, rows.cutSurrogatePair, rows.repeatBatch],
    encode: bytes.packAsOneFrame,
  },
  'frame-checksum-failed': {
    title: titled('Rework the upload queue', '重写上传队列'),
    project: 'mobile-app',
    session: { version: 4, turns: 9, outputLines: 400 },
    shows: ['frame-checksum-failed'],
    damage: [rows.mergeMiddleTurns],
    encode: bytes.overwriteFrame,
  },
  'dead-tool-loop': {
    title: titled('Check last week’s error reports', '查看上周的报错记录'),
    project: 'mobile-app',
    session: { version: 4 },
    shows: ['dead-tool-loop'],
    lastTurn: deadToolTurn,
  },
  'seq-closer-collision': {
    title: titled('Login fails after a password change', '改完密码后登录失败'),
    project: 'online-shop',
    session: { version: 0, turns: 5 },
    shows: ['seq-closer-collision'],
    damage: [rows.collideClosers],
  },
  'zero-fill-tail': {
    title: titled('Nightly report times out', '夜间报表总是超时'),
    project: 'data-pipeline',
    session: { version: 4 },
    shows: ['zero-fill-tail'],
    encode: bytes.appendZeros,
  },
  'descriptor-version': {
    title: titled('Audit every import job', '排查所有导入任务'),
    project: 'data-pipeline',
    session: { version: 0 },
    shows: [],
    children: [
      oldChild(titled('Review the order import', '检查订单导入')),
      oldChild(titled('Review the stock import', '检查库存导入')),
    ],
  },
  'lone-surrogate': {
    title: titled('Show emoji in push messages', '让推送消息支持表情'),
    project: 'mobile-app',
    session: { version: 4 },
    shows: ['lone-surrogate'],
    damage: [rows.cutSurrogatePair],
  },
  'header-frame-multiline': {
    title: titled('Coupon rules for the spring sale', '春季促销的优惠券规则'),
    project: 'online-shop',
    session: { version: 3 },
    shows: ['header-frame-multiline'],
    encode: bytes.packAsOneFrame,
  },
  'path-identity-mismatch': {
    title: titled('Tidy up the profile screen', '整理个人资料页'),
    project: 'mobile-app',
    filedUnder: 'mobile-app-copy',
    session: { version: 4 },
    shows: ['path-identity-mismatch'],
  },
  'compaction-span-invalid': {
    title: titled('A long day of shipping bugs', '集中处理物流模块的问题'),
    project: 'online-shop',
    session: { version: 4, turns: 7, compactEvery: 4 },
    shows: ['compaction-span-invalid'],
    damage: [rows.skipShadowedSeq],
  },
  'healthy-subagents': {
    title: titled('Plan the offline mode', '规划离线模式'),
    project: 'mobile-app',
    session: { version: 4, retry: true },
    shows: [],
    children: [
      {
        title: titled('List what needs the network', '列出依赖网络的功能'),
        project: 'mobile-app',
        session: { version: 4, turns: 1 },
        shows: [],
      },
    ],
  },
  'tool-call-id-duplicate': {
    title: titled('Try another model on the inventory sync', '换个模型处理库存同步'),
    project: 'data-pipeline',
    session: { version: 4 },
    shows: ['tool-call-id-duplicate'],
    damage: [rows.shareCallId],
  },
  'ptc-subcall-duplicate': {
    title: titled('Find unused translations', '找出没用到的翻译'),
    project: 'mobile-app',
    session: { version: 4, ptc: true },
    shows: ['ptc-subcall-duplicate'],
    damage: [rows.shareSubCallId],
  },
  'source-kind-invalid': {
    title: titled('Validate the address form', '校验收货地址表单'),
    project: 'online-shop',
    session: { version: 4 },
    shows: ['source-kind-invalid', 'message-id-missing'],
    damage: [rows.useRetiredPluginSource, rows.dropMessageId],
  },
  'turn-end-reason-invalid': {
    title: titled('Dates are a day off', '日期差了一天'),
    project: 'mobile-app',
    session: { version: 4 },
    shows: ['turn-end-reason-invalid'],
    damage: [rows.nullTurnEndReason],
  },
  'title-citations-invalid': {
    title: titled('Notes for the quarterly review', '季度复盘要点'),
    project: 'data-pipeline',
    session: { version: 4 },
    shows: ['title-citations-invalid'],
    damage: [rows.citeFromUserTitle],
  },
  'turn-unclosed': {
    title: titled('Retry failed payments', '重试失败的支付'),
    project: 'online-shop',
    session: { version: 4 },
    shows: ['turn-unclosed'],
    damage: [rows.loseTurnEnd],
  },
  'torn-tail': {
    title: titled('Shrink the app download', '缩小安装包体积'),
    project: 'mobile-app',
    session: { version: 3 },
    shows: ['torn-tail'],
    encode: bytes.tearLastFrame,
  },
  'legacy-extra-member': {
    title: titled('First draft of the cart', '购物车的第一版'),
    project: 'online-shop',
    session: { version: 0 },
    shows: ['legacy-extra-member', 'source-kind-retired'],
    damage: [rows.addPresetOrigin, rows.useRetiredSourceKind],
  },
  'healthy-old-format': {
    title: titled('Set up the project', '搭建项目'),
    project: 'data-pipeline',
    session: { version: 2 },
    shows: [],
  },
  'seq-forked-branches': {
    title: titled('Left open in two windows', '在两个窗口里同时聊过'),
    project: 'mobile-app',
    session: { version: 4 },
    shows: ['seq-forked-branches'],
    damage: [rows.forkLastTurn],
  },
}
