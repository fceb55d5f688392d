import type { Command } from 'commander';
import { loadResources, type Resources } from '../pipeline/resources.js';
import { parseProbability } from './options.js';

export interface PipelineFlags {
  model?: string;
  dict?: string;
  names?: string;
  threshold?: number;
  keepNonhuman?: boolean;
}

/** The options that decide a result, which every command that normalizes shares. */
export function addPipelineOptions(command: Command): Command {
  return command
    .option('--model <name|file>', 'default, paper, or a model file')
    .option('--dict <file>', 'a dictionary (default: the bundled one)')
    .option('--names <file>', 'a table of names to add and block')
    .option('--threshold <p>', "accept genes from this confidence on (default: the model's own rule)", parseProbability)
    .option('--keep-nonhuman', "count another species' gene as the human gene of that name");
}

export function loadFlaggedResources({ model, dict, names }: PipelineFlags): Promise<Resources> {
  return loadResources({ model, dictionary: dict, names });
}
