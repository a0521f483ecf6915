// Answers the requests of the Python package, one at a time. app/python/meniscus/_link.py is the other end.
#include "app/application.h"
#include "app/chosen_preset.h"
#include "app/commands.h"
#include "app/script/script_pipe.h"
#include "app/script/script_session.h"
#include "app/script/shared_arrays.h"
#include "app/simulations.h"
#include "core/error.h"
#include "core/export/capture.h"
#include "core/mesh/mesh.h"
#include "core/preset/json_records.h"
#include "core/preset/preset_file.h"
#include "core/text.h"
#include "gpu/device/device.h"

#include <QBuffer>

#include <malloc.h>

namespace meniscus::app {
namespace {

/// Raise it, here and in _link.py, with every change to the requests or their answers.
constexpr int kProtocol = 1;

template <typename Item>
QByteArrayView bytesIn(std::span<const Item> items)
{
    return {reinterpret_cast<const char*>(items.data()), qsizetype(items.size_bytes())};
}

class Server
{
public:
    void serve();

private:
    Json answer(const Json& request);
    Json open(const Json& request);
    Json advance(const Json& request);
    Json metrics(const Json& request) const;
    void exchange(const QString& call, const Json& request, SharedArrays& shared);
    void send(const Json& message)
    {
        m_pipe.send(message.dump(-1, ' ', false, Json::error_handler_t::replace));
    }
    ScriptSession& session() const { return *m_session; }

    ScriptPipe m_pipe;
    std::unique_ptr<Application> m_application;
    std::unique_ptr<gpu::Device> m_device;
    std::unique_ptr<ScriptSession> m_session;
};

void Server::serve()
{
    send({{"protocol", kProtocol}});
    while (true) {
        constexpr bool kThrow = false;
        const Json request = Json::parse(m_pipe.nextLine(), nullptr, kThrow);
        if (!request.is_object()) // Ctrl+C has cut it short
            continue;
        Json reply{{"id", memberOf(request, "id")}};
        try {
            reply["result"] = answer(request);
        } catch (const std::exception& exception) {
            reply[isBadInput(exception) ? "refusal" : "failure"] = toJson(describe(exception));
        }
        reply["warnings"] = listOfTexts(m_session ? m_session->takeWarnings() : QStringList());
        send(reply);
    }
}

Json Server::answer(const Json& request)
{
    const QString call = textIn(request.at("call"));
    if (request.contains("folder"))
        QDir::setCurrent(textIn(request["folder"]));
    if (call == "open")
        return open(request);
    if (!m_session)
        throw runFailed("There is no simulation yet.");
    if (call == "advance")
        return advance(request);
    if (call == "metrics")
        return metrics(request);
    if (call == "hash")
        return toJson(hashText(session().simulation().stateHash()));
    if (call == "preset")
        return formatPreset(session().preset(), {}).toStdString();
    if (request.contains("memory")) {
        SharedArrays shared(textIn(request["memory"]));
        exchange(call, request, shared);
        return shared.index();
    }
    if (call == "set")
        session().set(textsIn(request.at("assignments")));
    if (call == "push")
        session().push(textIn(request.at("body")), request.at("load").get<QList<double>>());
    return {{"steps", session().now().steps}, {"seconds", session().now().seconds}};
}

Json Server::open(const Json& request)
{
    const QString source = textIn(request.at("source"));
    const ChosenPreset chosen(source == kPipedPreset
                                  ? within("the preset",
                                           [&] {
                                               return parsePreset(textIn(request.at("preset")).toUtf8(),
                                                                  gpu::typesOf(simulations()),
                                                                  QDir::currentPath());
                                           })
                                  : loadNamedPreset(source),
                              source, textsIn(request.at("assignments")));
    m_application = std::make_unique<Application>(Application::Mode::Headless);
    m_device = m_application->openDevice(textIn(request.at("device")));
    chosen.checkOn(gpu::DeviceFactory(*m_device, simulations()));
    m_session = std::make_unique<ScriptSession>(*m_device, simulations(), chosen.preset());
    return toJson(m_device->name());
}

/// Any further request stops it, at the end of a step.
Json Server::advance(const Json& request)
{
    constexpr int kProgressMs = 100;
    const RunLength length = request.contains("steps")
                                 ? RunLength{.steps = request["steps"].get<qint64>()}
                                 : RunLength{.steps = {}, .seconds = request.at("seconds").get<double>()};
    const qint64 steps = length.stepCount(session().simulation().stepSeconds());
    QElapsedTimer sinceProgress;
    sinceProgress.start();
    for (qint64 done = 0; done < steps && (done == 0 || !m_pipe.hasInput()); ++done) {
        if (sinceProgress.hasExpired(kProgressMs)) {
            send({{"progress", double(done) / double(steps)}});
            sinceProgress.start();
        }
        session().step();
    }
    return {};
}

/// The rows that the script lacks, by their columns. A NaN is null.
Json Server::metrics(const Json& request) const
{
    const MetricLog& log = session().log();
    const qsizetype first =
        request.at("edition") == session().logEdition() ? request.at("rows").get<qsizetype>() : 0;
    Json columns = Json::array();
    for (const QList<double>& column : log.columns)
        columns.push_back(std::vector(column.begin() + std::min(first, log.rows()), column.end()));
    return {{"edition", session().logEdition()},
            {"first", first},
            {"keys", listOfTexts(log.keys)},
            {"columns", columns}};
}

void Server::exchange(const QString& call, const Json& request, SharedArrays& shared)
{
    const gpu::Module& module = session().module();
    const auto require = [&](const auto& part) {
        if (!part)
            throw badInput(QString("the simulation \"%1\" has no %2 in space. Take its picture instead.")
                               .arg(module.type->key, call));
        return part;
    };
    if (call == "particles" || call == "grid") {
        const QStringList unwanted = textsIn(memberOf(request, "without"));
        require(call == "grid" ? module.grid : module.particles)(session().simulation())
            .handOver([&](const std::vector<qint64>& shape, const std::vector<VtkArray>& arrays) {
                for (const VtkArray& array : arrays)
                    if (!unwanted.contains(array.name))
                        shared.add(array, shape);
            });
    } else if (call == "surface") {
        const Mesh mesh = require(module.surface)(session().simulation());
        shared.add("vertices", "float32", {std::ssize(mesh.vertices), 3}, bytesIn(std::span(mesh.vertices)));
        shared.add("triangles", "uint32", {std::ssize(mesh.triangles), 3},
                   bytesIn(std::span(mesh.triangles)));
    } else if (call == "picture" || call == "png") {
        AskedExports asked;
        asked.setSize(textIn(request.at("size")));
        const QImage image = session().picture(asked.over({}).size);
        QBuffer bytes;
        if (call == "png")
            image.save(&bytes, "PNG");
        const QImage rgba = image.convertToFormat(QImage::Format_RGBA8888);
        shared.add("png", "uint8", {bytes.size()}, bytes.data());
        shared.add("pixels", "uint8", {rgba.height(), rgba.width(), 4},
                   {rgba.constBits(), rgba.sizeInBytes()});
    } else if (call == "save") {
        const QByteArray state = session().save().toBytes();
        shared.add("time", "float64", {1}, bytesIn(std::span(&session().now().seconds, 1)));
        shared.add("state", "uint8", {state.size()}, state);
    } else if (call == "restore") {
        session().restore(ScriptState::fromBytes(shared.given().toByteArray(), gpu::typesOf(simulations())));
    } else if (call == "set_particles") {
        const QByteArrayView given = shared.given();
        const std::span all(reinterpret_cast<const glm::vec3*>(given.data()),
                            given.size() / sizeof(glm::vec3));
        session().replaceWater({all.first(all.size() / 2), all.last(all.size() / 2)});
    }
}

} // namespace

ExitCode serveCommand(const Arguments& /*arguments*/)
{
    // A script asks for large arrays again and again, and fresh pages take longer to get than to fill.
    constexpr int kKeptHeapBytes = 512 << 20;
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, kKeptHeapBytes);
    Server().serve();
    return ExitCode::Done;
}

} // namespace meniscus::app
