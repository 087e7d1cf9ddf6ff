// The code under test in the C++ tests of the checks: a mail store.

#ifndef MAIL_H
#define MAIL_H

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

namespace mail {

struct BadAddress : std::runtime_error {
  using std::runtime_error::runtime_error;
  int offset = 0;
};

struct Timeout : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct ServerError : std::runtime_error {
  using std::runtime_error::runtime_error;
  int code() const;
};

struct MailboxFull : ServerError {
  using ServerError::ServerError;
};

struct IndexError : std::runtime_error {
  using std::runtime_error::runtime_error;
  std::string sqlstate() const;
};

enum class Code { Ok,
                  NotFound,
                  Busy,
                  Denied };

class Status {
public:
  static Status OK();
  bool ok() const;
  bool IsNotFound() const;
  bool IsBusy() const;
  Code code() const;
  std::string message() const;
  std::string ToString() const;
};

template <class T>
class StatusOr {
public:
  bool ok() const;
  const Status &status() const;
  const T &value() const;
};

template <class T, class E>
class expected {
public:
  bool has_value() const;
  explicit operator bool() const;
  const T &value() const;
  const E &error() const;
};

/// It can fail, but does not say why.
class Connection {
public:
  bool ok() const;
  explicit operator bool() const;
};

struct Address {
  std::string user;
  bool operator==(const Address &other) const;
  bool operator!=(const Address &other) const;
  bool operator<=(const Address &other) const;
};

struct Message {
  int id = 0;
  int size = 0;
  std::string subject;
};

struct Observer {
  virtual ~Observer() = default;
  virtual void delivered(int id) = 0;
};

class Cursor {
public:
  bool valid() const;
  bool next();
  int id() const;
};

class Folder {
public:
  Folder();
  explicit Folder(const std::string &name);
  ~Folder();
  void add(int id);
  void watch(Observer *observer);
  int take();
  bool empty() const;
  std::size_t size() const;
  std::vector<int> ids() const;
  const int *begin() const;
  const int *end() const;
  const Message *find(int id) const;
};

int port(const std::string &url);
int unread();
int pick();
bool connected();
double spam_score();
std::size_t quota();
unsigned attempts();
const char *banner();
std::string header();
std::unique_ptr<Folder> make_folder();
std::optional<int> lookup(const std::string &subject);
Address parse(const std::string &text);
Connection connect(const std::string &host);
Cursor scan();
Status fetch(int id);
StatusOr<int> size_of(int id);
expected<int, Code> count_in(const std::string &folder);
std::error_code expunge(int id);
void expunge(int id, std::error_code &error);
std::vector<int> inbox();
std::vector<int> by_date();
std::vector<Message> messages();
std::map<std::string, int> folders();
void collect(std::vector<int> *out);
void collect(std::vector<int> &out);
void sort(std::vector<int> &ids);
void send(const std::string &to);
void flush();
void deliver(int id, Observer &observer);
void for_each(const std::function<void(int)> &visit);
void on_delivery(void (*callback)(int));

/// Its own checks are not a test's.
inline int checked_port(int port) {
  if (port < 0)
    throw BadAddress("negative port");
  return port;
}

} // namespace mail

#endif
