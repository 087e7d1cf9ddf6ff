// The table for GLib's test framework.

#include "lib/catalog/Framework.h"

namespace vacuity {

static FrameworkTable table() {
  FrameworkTable T;
  T.Name = "GLib";
  T.Files = "(^|/)glib/g(testutils|messages)\\.h$";
  T.FileHints = {"glib/g"};
  T.Markers = "g_assert_cmpint";
  T.Signs = "g_test_{init,run,add,add_func,add_data_func,add_data_func_full,"
            "create_case,"
            "skip,incomplete,fail,message,summary,bug}";
  T.CommonNames = "^g_assert";
  T.Macros = {
      {"g_test_add", Role::Registration, Form::Opaque, "--std"},
      {"g_assert{,_true,_nonnull}", Role::Assertion, Form::True},
      {"g_assert_{false,null}", Role::Assertion, Form::False},
      {"g_assert_cmp{int,uint,hex,float,str}", Role::Assertion,
       Form::ByOperator},
      {"g_assert_cmp{variant,strv}", Role::Assertion, Form::Equal},
      {"g_assert_cmp{mem,float_with_epsilon} "
       "g_assert_{error,no_error,no_errno} "
       "g_test_trap_assert_{passed,failed} "
       "g_test_trap_assert_std{out,err}{,_unmatched} "
       "g_test_assert_expected_messages",
       Role::Assertion},
      // g_test_init makes warnings end the program too.
      {"g_assert_not_reached g_{error,critical,warning}", Role::Fail},
      {"g_{message,info,debug}", Role::Log},
  };
  T.Functions = {
      {"g_test_add_func", Role::Registration, Form::Opaque, "-t"},
      {"g_test_add_data_func{,_full}", Role::Registration, Form::Opaque, "--t"},
      {"g_test_create_case g_test_add_vtable", Role::Registration, Form::Opaque,
       "---std"},
      // A result states that the test is there to measure.
      {"g_test_{minimized,maximized}_result", Role::Assertion},
      {"g_test_expect_message", Role::Mock},
      // For a static analyser, the macros that log are functions.
      {"g_test_fail{,_printf} g_{error,critical,warning}", Role::Fail},
      {"g_test_{skip,incomplete}{,_printf}", Role::Skip},
      {"g_test_{message,summary,bug} g_{print,printerr,message,info,debug}",
       Role::Log},
  };
  T.Fatal = "^g_assert|_assert_";
  T.ComparesSequences = "^g_assert_cmpmem$";
  T.ComparesAsSigned = "^g_assert_cmpint$";
  T.ComparesText = "^g_assert_cmpstr$";
  T.IsKnownByFunction = true;
  T.TestFunctions = "^test(_|[A-Z])";
  T.TestType = "^void \\((void)?\\)$";
  T.FailingFunctions =
      "g_assertion_message{,_expr,_cmpstr,_cmpstrv,_cmpint,_cmpnum,_error} "
      "g_test_trap_assertions";
  T.StatusFunctions = "g_test_{failed,subprocess,trap_fork}";
  // Such a test runs only when another asks for it, and asserts on its end.
  T.IsJudged = "/subprocess[/\"]";
  T.Runners = "g_test_run";
  T.Observer = "glib";
  T.FailStatement = "g_error({0});";
  T.SkipAdvice = "g_test_skip(\"reason\")";
  return T;
}

const Framework &glib() {
  static const Framework Instance(table());
  return Instance;
}

} // namespace vacuity
