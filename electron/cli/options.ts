import { Option } from 'commander';

export const allOption = (): Option =>
  new Option('--all', 'with --json: notes and skills too, as people are shown');
