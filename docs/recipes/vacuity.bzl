"""An aspect that checks each test source in an action of its own.

Copy this file to the workspace's root, and add to the BUILD file there:

    filegroup(name = "vacuity_config", srcs = glob([".clang-tidy"], allow_empty = True), visibility = ["//visibility:public"])

Then, with `vacuity` on the PATH of the machines that run actions:

    bazel build //... --aspects=//:vacuity.bzl%vacuity --output_groups=vacuity --keep_going
"""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain", "use_cpp_toolchain")

def _flags(target, ctx, toolchain, is_c):
    context = target[CcInfo].compilation_context
    features = cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features,
        unsupported_features = ctx.disabled_features,
    )
    options = ctx.fragments.cpp
    external_includes = getattr(context, "external_includes", depset())  # Bazel 6 has no such field.
    return cc_common.get_memory_inefficient_command_line(
        feature_configuration = features,
        action_name = "c-compile" if is_c else "c++-compile",
        variables = cc_common.create_compile_variables(
            feature_configuration = features,
            cc_toolchain = toolchain,
            user_compile_flags = options.copts + (options.conlyopts if is_c else options.cxxopts) + ctx.rule.attr.copts,
            include_directories = context.includes,
            quote_include_directories = context.quote_includes,
            system_include_directories = depset(transitive = [context.system_includes, external_includes]),
            preprocessor_defines = depset(transitive = [context.defines, context.local_defines]),
        ),
    )

def _vacuity_impl(target, ctx):
    if not ctx.rule.kind.startswith("cc_") or not hasattr(ctx.rule.attr, "copts") or not ctx.rule.attr.testonly:
        return []
    toolchain = find_cpp_toolchain(ctx)
    reports = []
    for source in ctx.rule.files.srcs:
        if source.extension not in ("c", "cc", "cpp", "cxx"):
            continue
        report = ctx.actions.declare_file("{}.vacuity/{}.txt".format(target.label.name, source.short_path))
        ctx.actions.run_shell(
            mnemonic = "Vacuity",
            command = 'report=$1; shift; vacuity check --no-cache "$@" >"$report" 2>&1 || { cat "$report"; exit 1; }',
            arguments = [report.path, source.path, "--"] + _flags(target, ctx, toolchain, source.extension == "c"),
            inputs = depset(
                ctx.rule.files.srcs + ctx.files._config,
                transitive = [target[CcInfo].compilation_context.headers, toolchain.all_files],
            ),
            outputs = [report],
            use_default_shell_env = True,
        )
        reports.append(report)
    return [OutputGroupInfo(vacuity = depset(reports))]

vacuity = aspect(
    implementation = _vacuity_impl,
    attrs = {
        "_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
        "_config": attr.label(default = "//:vacuity_config"),
    },
    fragments = ["cpp"],
    toolchains = use_cpp_toolchain(),
)
