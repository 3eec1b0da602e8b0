import { type Command, InvalidArgumentError } from 'commander';
import {
  type Conversation,
  type ConversationSummary,
  LAYOUT_NAMES,
  MAX_WINDOW,
  windowLabel,
} from '../../../shared/conversations.ts';
import { Failure } from '../../../shared/failure.ts';
import { maskSecrets } from '../../../shared/findings.ts';
import type { RedisConnection } from '../../sources/conversations/connection.ts';
import type { ConversationSettings } from '../../sources/conversations/types.ts';
import type { Register } from '../context.ts';

interface Options {
  redis?: string;
  ca?: string;
  pack?: string;
  agent?: string;
  window?: string;
  reveal?: boolean;
}

export const registerConversations: Register = (program, cli) => {
  const conversations = program
    .command('conversations')
    .description("read the conversation windows in an agent's Redis")
    .option('--redis <url>', 'redis:// or rediss:// (default: REDIS_URL, then the agent pack)')
    .option('--ca <file>', 'a CA certificate to trust for rediss://')
    .option('--pack <path>', 'an agent-pack.yaml or its folder (default: AGENT_PACK_PATH)')
    .option('--agent <name>', "only this agent's conversations");

  conversations
    .command('list')
    .description('list conversations, most recently active first')
    .action((_options, command: Command) =>
      withRedis(command.optsWithGlobals(), async (redis, { agent }) => {
        const { scanNames, summarise } = await import('../../sources/conversations/reader.ts');
        const names = (await scanNames(redis)).filter((name) => agent === undefined || name.agent === agent);
        const found = await summarise(redis, names);
        cli.print({ conversations: found.map(summaryJson) }, () =>
          found.length > 0 ? found.map(summaryLine) : `No conversations in ${redis.label}.`,
        );
      }),
    );

  conversations
    .command('show')
    .description('show one conversation, and which of its messages the model sees')
    .argument('<id>', 'its connection id, or its key')
    .option('--window <size>', 'default: AGENT_MEMORY_WINDOW, then the agent pack, then 8', checkWindow)
    .option('--reveal', 'show secrets instead of masking them')
    .action((id: string, _options, command: Command) =>
      withRedis(command.optsWithGlobals(), async (redis, { agent, reveal }, { window }) => {
        const { readConversation, resolveName } = await import('../../sources/conversations/reader.ts');
        const { key } = await resolveName(redis, id, agent);
        const conversation = await readConversation(redis, key, window);
        const { screen } = await import('../../safety/screen.ts');
        const shown = (text: string): string => (reveal ? text : maskSecrets(text, screen(text)));
        cli.print(conversationJson(conversation), () => conversationLines(conversation, shown));
      }),
    );
};

function checkWindow(text: string): string {
  if (/^\d+$/.test(text) && Number(text) <= MAX_WINDOW) return text;
  throw new InvalidArgumentError(`It must be a whole number from 0 to ${MAX_WINDOW}.`);
}

async function withRedis(
  options: Options,
  work: (redis: RedisConnection, options: Options, settings: ConversationSettings) => Promise<void>,
): Promise<void> {
  const { loadConversationSettings } = await import('../../sources/conversations/settings.ts');
  const { connectRedis } = await import('../../sources/conversations/connect.ts');
  const env = {
    ...process.env,
    REDIS_URL: options.redis ?? process.env.REDIS_URL,
    AGENT_MEMORY_WINDOW: options.window ?? process.env.AGENT_MEMORY_WINDOW,
  };
  const settings = loadConversationSettings({ pack: options.pack, env });
  if (!settings.redisUrl) {
    throw new Failure(
      'bad_config',
      'Name a Redis with --redis URL, REDIS_URL or memory.redisUrl in an agent pack.',
    );
  }
  const redis = await connectRedis({ url: settings.redisUrl, caFile: options.ca });
  await work(redis, options, settings).finally(() => redis.close());
}

const summaryJson = (summary: ConversationSummary): object => ({
  id: summary.connectionId,
  key: summary.key,
  layout: summary.layout,
  agent: summary.agent,
  connection_id: summary.connectionId,
  count: summary.count,
  expires: summary.expires,
  last_active: summary.lastActive,
});

const conversationJson = (conversation: Conversation): object => ({
  ...summaryJson(conversation),
  bytes: conversation.bytes,
  window: conversation.window,
  edge: conversation.edge,
  messages: conversation.messages.map(({ role, text, visible, kind, content }) => ({
    role,
    text,
    visible,
    kind,
    ...(content !== text && { stored: content }),
  })),
});

function summaryLine({ connectionId, agent, layout, count, expires }: ConversationSummary): string {
  return [
    connectionId,
    ...(agent === null ? [] : [`agent ${agent}`]),
    LAYOUT_NAMES[layout],
    count === 1 ? '1 message' : `${count} messages`,
    expires ? `expires ${expires}` : 'no expiry',
  ].join('  ·  ');
}

function conversationLines(conversation: Conversation, shown: (text: string) => string): string[] {
  const above = conversation.layout === 'hologram' ? 'trimmed at the next write' : 'stored only';
  const edge = `---- above: ${above}; below: the window of ${windowLabel(conversation)} ----`;
  const lines = conversation.messages.map(({ role, kind, text }) => {
    const speaker = kind === 'unreadable' ? 'damaged' : role;
    return `${speaker.padStart(9)}: ${shown(text).replaceAll('\n', `\n${' '.repeat(11)}`)}`;
  });
  if (conversation.edge > 0) lines.splice(conversation.edge, 0, edge);
  return [`${summaryLine(conversation)}  ·  ${conversation.bytes} bytes`, '', ...lines];
}
