// Prints the TypeScript declarations of the protocol. web/tools/protocol-types.js builds and runs it.
#include <cstdio>
#include <map>
#include <protocol_messages.hpp>
#include <string>
#include <tuple>

#include "wire/typescript.hpp"

namespace formicarium {
namespace {

/// The type of each member of an interface, by name. Messages that share a name form a union.
using Members = std::map<std::string, std::string>;

template <class Message>
void addMember(wire::TypeScriptWriter& writer, Members& members) {
  if constexpr (requires { Message::operation; }) {
    members[Message::operation] += " | { request: " + writer.formatType<Message>() +
                                   "; reply: " + writer.formatType<typename Message::Reply>() + " }";
  } else if constexpr (requires { typename Message::Payload; }) {
    members[Message::name] += " | " + writer.formatType<typename Message::Payload>();
  } else {
    members[Message::name] += " | { argument: " + writer.formatType<typename Message::Argument>() +
                              "; reply: " + writer.formatType<typename Message::Reply>() + " }";
  }
}

template <class... Messages>
std::string formatInterface(wire::TypeScriptWriter& writer, const std::string& name,
                            std::tuple<Messages...>* /*tag*/) {
  Members members;
  (addMember<Messages>(writer, members), ...);
  std::string text = "export interface " + name + " {\n";
  for (const auto& [key, type] : members)
    text.append("  '").append(key).append("': ").append(type, 3).append(";\n");
  return text + "}\n";
}

std::string formatProtocol() {
  wire::TypeScriptWriter writer;
  std::string interfaces = formatInterface(writer, "Operations", static_cast<EngineOperations*>(nullptr));
  interfaces += formatInterface(writer, "PageOperations", static_cast<ui::PageOperations*>(nullptr));
  interfaces += formatInterface(writer, "PageServices", static_cast<ui::PageServices*>(nullptr));
  interfaces += formatInterface(writer, "PageEvents", static_cast<ui::PageEvents*>(nullptr));
  return writer.getDeclarations() + interfaces;
}

}  // namespace
}  // namespace formicarium

int main() { return std::fputs(formicarium::formatProtocol().c_str(), stdout) < 0 ? 1 : 0; }
