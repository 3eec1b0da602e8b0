import { type Command, Option } from 'commander';
import type { Context } from '../../agent/session.ts';
import type { Register } from '../context.ts';

const CONTEXTS: Context[] = ['primary', 'cron', 'subagent'];

interface Options {
  context: Context;
  session?: string;
}

const withAgentOptions = (command: Command): Command =>
  command
    .addOption(new Option('--context <context>', 'who is calling').choices(CONTEXTS).default('primary'))
    .option('--session <id>', "the agent's session, recorded with what it writes");

export const registerAgent: Register = (program, cli) => {
  withAgentOptions(program.command('call'))
    .description('run tools: a line of {"tool", "args"} in, a line of JSON out')
    .action(async (options: Options) => {
      const { answerLines } = await import('../../agent/lines.ts');
      await answerLines(await cli.session(options), process.stdin, process.stdout);
    });

  withAgentOptions(program.command('mcp'))
    .description('serve the same tools over MCP, on stdin and stdout')
    .option('--structured', 'give each answer as structuredContent too (default, except for Hermes)')
    .option('--no-structured', 'give each answer once, as text')
    .action(async ({ structured, ...options }: Options & { structured?: boolean }) => {
      const { serveMcp } = await import('../../agent/mcp.ts');
      await serveMcp(await cli.session(options), process.stdin, process.stdout, structured);
    });
};
