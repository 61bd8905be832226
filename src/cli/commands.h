/* The sub-commands. Each takes the arguments after "perfolio", its own name first, and returns
 * the exit status. */
#pragma once

int pf_command_job(int argc, char **argv);
int pf_command_report(int argc, char **argv);
int pf_command_compare(int argc, char **argv);
int pf_command_check(int argc, char **argv);
int pf_command_init(int argc, char **argv);
